/* Numbers are read a character at a time, so that strtol, strtod and scanf share the code.
 *
 * A reader accepts a character if the text with it could still become a number. `complete` says
 * whether it is one yet. Characters that leave it incomplete, as in "1e+" or "0x", do not change
 * the value. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "libc/decimal.h"

/* Start one as {.base = base}, where a base of 0 lets the text choose. */
typedef struct {
  unsigned base;
  enum { INTEGER_START, INTEGER_SIGNED, INTEGER_ZERO, INTEGER_DIGITS } stage;
  bool complete, negative, overflowed;
  uint64_t magnitude;
} integer_reader_t;

bool __weft_integer_accept(integer_reader_t* reader, unsigned c);

/* For a type whose largest value is `most`. Sets errno if the number is out of its range. */
uint64_t __weft_integer_value(const integer_reader_t* reader, bool is_signed, uint64_t most);

typedef struct {
  enum {
    REAL_START,
    REAL_SIGNED,
    REAL_ZERO, /* a lone 0, which x may follow */
    REAL_DIGITS,
    REAL_EXPONENT_START,
    REAL_EXPONENT,
    REAL_NAME,
    REAL_NAN_TAG,
    REAL_END
  } stage;
  bool complete, negative, hexadecimal, after_point, negative_exponent;
  const char* name; /* "infinity" or "nan(", if the text is one of those */
  unsigned count;   /* of significant digits kept, or of the name's letters */
  int scale;        /* the power of the base by which to multiply the digits kept */
  int exponent;
  uint64_t bits;    /* the digits, if hexadecimal */
  decimal_t digits; /* otherwise */
} real_reader_t;

void __weft_real_start(real_reader_t* reader);
bool __weft_real_accept(real_reader_t* reader, unsigned c);

/* Gives the bits of the nearest float or double, once. Sets errno if it is out of range. */
uint64_t __weft_real_value(real_reader_t* reader, bool is_double);

/* 36 or more if `c` is a digit in no base. */
static inline unsigned digit_value(unsigned c) {
  if (c - '0' < 10) return c - '0';
  const unsigned letter = (c | ('a' - 'A')) - 'a';
  return letter < 26 ? letter + 10 : 36;
}

static inline bool is_space(unsigned c) { return c == ' ' || c - '\t' <= '\r' - '\t'; }
