/* What printf's code for doubles shares with the rest of it, which a program can link alone. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* In the order of FORMAT_FLAGS. The last asks for thousands to be grouped, which the C locale does
 * not do. */
#define FORMAT_FLAGS "-+ #0'"
enum { FLAG_LEFT = 1, FLAG_PLUS = 2, FLAG_SPACE = 4, FLAG_ALTERNATE = 8, FLAG_ZEROS = 16 };

/* What follows a %. The members are words, which take the least code to reach. */
typedef struct {
  unsigned flags;
  int width;
  int precision;  /* negative if there is none */
  unsigned bytes; /* the size of the integer */
  unsigned letter;
} conversion_t;

typedef struct {
  conversion_t conversion;
  FILE* stream;
  int count;
  unsigned failed;
  const char *format, *next;
  va_list arguments, remaining;
  int field_end; /* the count at which the current field has its width */
  uint64_t value;
} printer_t;

void __weft_print_start(printer_t* printer, FILE* stream, const char* format, va_list arguments);

/* Returns false at the end of the format, and true when `value` is a double to be printed. */
bool __weft_print_until_double(printer_t* printer);

/* Prints what comes before `length` characters of a field: the padding and the prefix. */
void __weft_print_field_start(printer_t* printer, const char* prefix, int length);

void __weft_print_char(printer_t* printer, char c);

static inline int print_result(const printer_t* printer) {
  return printer->failed ? EOF : printer->count;
}

static inline unsigned to_lower(unsigned letter) { return letter | ('a' - 'A'); }

/* The sign to print, or 0. */
static inline char sign_char(const conversion_t* conversion, bool negative) {
  if (negative) return '-';
  if (conversion->flags & FLAG_PLUS) return '+';
  return conversion->flags & FLAG_SPACE ? ' ' : 0;
}

/* A hexadecimal digit takes the case of the conversion's letter. */
static inline char digit_char(const conversion_t* conversion, unsigned digit) {
  return digit + (digit < 10 ? '0' : (conversion->letter >= 'a' ? 'a' : 'A') - 10);
}

/* ---- The syntax that scanf shares ---- */

/* Reads digits, and gives 0 if there are none. */
int __weft_format_number(const char** text);

enum { NEXT_ARGUMENT = 0 };

/* Reads the "2$" that names an argument. Gives NEXT_ARGUMENT if there is none. */
int __weft_format_position(const char** text);

/* Reads a length such as "hh", and gives the size of the integer that it stands for. */
unsigned __weft_format_length(const char** text);

/* Stores the low `bytes` bytes of `value`. */
static inline void store_integer(void* place, unsigned bytes, uint64_t value) {
  for (unsigned i = 0; i < bytes; i++, value >>= 8) ((uint8_t*)place)[i] = value;
}

static inline bool is_floating(unsigned letter) {
  return to_lower(letter) == 'a' || to_lower(letter) - 'e' <= 'g' - 'e';
}
