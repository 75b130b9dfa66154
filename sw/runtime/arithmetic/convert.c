/* Conversions between float, double and the integers. A number that is out of an integer type's
 * range gives the nearer end of the range, and a NaN gives 0. Those between float and a word are in
 * float_operations.c. */
#include "arithmetic/binary.h"

uint64_t __extendsfdf2(uint32_t x) {
  const uint32_t sign = x & SIGN;
  const int exponent = float_exponent(x);
  if (exponent == FLOAT_SPECIAL_EXPONENT) {
    return float_is_nan(x) ? DOUBLE_NAN : join(sign, 0) | DOUBLE_INFINITY;
  }
  if (!exponent) return __weft_round_double(sign, DOUBLE_BIAS - FLOAT_BIAS, join(x << 9, 0));
  return join(sign + (x << 1 >> 4) + ((DOUBLE_BIAS - FLOAT_BIAS) << 20), x << 29);
}

uint32_t __truncdfsf2(uint64_t x) {
  if (double_is_nan(x)) return FLOAT_NAN;
  const uint64_t significand = double_significand(x);
  return __weft_round_float(double_sign(x), double_exponent(x) - DOUBLE_BIAS + FLOAT_BIAS,
                            high(significand) | (low(significand) != 0));
}

/* ---- From integers ---- */

INLINE uint64_t magnitude_64(int64_t n) { return n < 0 ? -(uint64_t)n : (uint64_t)n; }

uint32_t __floatundisf(uint64_t n) { return __weft_round_float_64(0, FLOAT_BIAS + 63, n); }
uint64_t __floatundidf(uint64_t n) { return __weft_round_double(0, DOUBLE_BIAS + 63, n); }

uint32_t __floatdisf(int64_t n) {
  return __weft_round_float_64(high(n) & SIGN, FLOAT_BIAS + 63, magnitude_64(n));
}

uint64_t __floatdidf(int64_t n) {
  return __weft_round_double(high(n) & SIGN, DOUBLE_BIAS + 63, magnitude_64(n));
}

/* Every word is a double, so this needs no rounding. */
INLINE uint64_t word_to_double(uint32_t sign, uint32_t n) {
  if (!n) return 0;
  const int zeros = leading_zeros(n);
  n = shift_left(n, zeros);
  return join(sign + ((DOUBLE_BIAS + 30 - zeros) << 20) + (n >> 11), n << 21);
}

uint64_t __floatunsidf(uint32_t n) { return word_to_double(0, n); }
uint64_t __floatsidf(int32_t n) { return word_to_double(n & SIGN, word_magnitude(n)); }

/* ---- To integers ---- */

/* These two give the magnitude without its fraction, or all ones if that does not fit. */
INLINE uint32_t double_whole(uint64_t x) {
  const int shift = DOUBLE_BIAS + 31 - double_exponent(x);
  if (shift < 0) return double_is_nan(x) ? 0 : UINT32_MAX;
  return shift_right(high(x << 11) | SIGN, shift);
}

static uint64_t double_whole_64(uint64_t x) {
  const int shift = DOUBLE_BIAS + 63 - double_exponent(x);
  if (shift < 0) return double_is_nan(x) ? 0 : UINT64_MAX;
  return shift_right_64(x << 11 | join(SIGN, 0), shift);
}

int32_t __fixdfsi(uint64_t x) { return with_sign(double_sign(x), double_whole(x)); }
uint32_t __fixunsdfsi(uint64_t x) { return double_sign(x) ? 0 : double_whole(x); }
uint64_t __fixunsdfdi(uint64_t x) { return double_sign(x) ? 0 : double_whole_64(x); }

int64_t __fixdfdi(uint64_t x) {
  const uint64_t whole = double_whole_64(x);
  if (whole > INT64_MAX) return double_sign(x) ? INT64_MIN : INT64_MAX;
  return double_sign(x) ? -whole : whole;
}

int64_t __fixsfdi(uint32_t x) { return __fixdfdi(__extendsfdf2(x)); }
uint64_t __fixunssfdi(uint32_t x) { return __fixunsdfdi(__extendsfdf2(x)); }
