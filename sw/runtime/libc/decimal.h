/* What picolibc's printf asks of the code that finds a double's digits. This replaces its own
 * header, as its own code stops at the fewest digits that identify the number and misrounds ties.
 */
#pragma once
#define _DTOA_ENGINE_H_

#include <float.h>
#include <stdbool.h>
#include <stdint.h>

/* printf writes zeros after this many significant digits. */
#define DTOA_MAX_DIG 58

enum { DTOA_MINUS = 1, DTOA_INF = 4, DTOA_NAN = 8, DTOA_CARRY = 16 };

struct dtoa {
  int32_t exp; /* the power of ten of the first digit */
  uint8_t flags;
  char digits[DTOA_MAX_DIG + 1];
};

/* Rounds to `most_digits` or, if `fixed` and that leaves fewer, to `decimals` places. Returns the
 * number of digits. */
int __dtoa_engine(double x, struct dtoa* out, int most_digits, bool fixed, int decimals);
