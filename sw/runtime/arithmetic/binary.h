/* IEEE 754's binary formats, as integers.
 *
 * The helpers that the compiler calls take and return numbers as their bits, which travel in the
 * same registers. That way the compiler cannot turn a helper's code into a call of itself.
 *
 * Unpacked, a number is a sign (bit 31 of a word), a biased exponent, and a significand whose top
 * bit has the weight that the exponent gives. Bit 0 of a significand may be sticky. */
#pragma once

#include <stdbool.h>

#include "arithmetic/words.h"

#define SIGN 0x80000000u

#define FLOAT_INFINITY 0x7f800000u
#define FLOAT_NAN 0x7fc00000u /* the only NaN that arithmetic gives */
enum { FLOAT_FRACTION_BITS = 23, FLOAT_BIAS = 127, FLOAT_SPECIAL_EXPONENT = 0xff };

#define DOUBLE_INFINITY 0x7ff0000000000000u
#define DOUBLE_NAN 0x7ff8000000000000u
#define DOUBLE_FRACTION 0x000fffffffffffffu
enum { DOUBLE_FRACTION_BITS = 52, DOUBLE_BIAS = 1023, DOUBLE_SPECIAL_EXPONENT = 0x7ff };

/* These round to the nearest number, and a tie to the even one. The exponent may be out of range,
 * and the significand need not have its top bit set. */
uint32_t __weft_round_float(uint32_t sign, int exponent, uint32_t significand);
uint32_t __weft_round_float_64(uint32_t sign, int exponent, uint64_t significand);
uint64_t __weft_round_double(uint32_t sign, int exponent, uint64_t significand);

#define REINTERPRET(from, to, value) \
  ((union {                          \
     from given;                     \
     to wanted;                      \
   }){value}                         \
       .wanted)
INLINE float as_float(uint32_t bits) { return REINTERPRET(uint32_t, float, bits); }
INLINE double as_double(uint64_t bits) { return REINTERPRET(uint64_t, double, bits); }
INLINE uint64_t double_bits(double x) { return REINTERPRET(double, uint64_t, x); }

INLINE int float_exponent(uint32_t x) { return x << 1 >> 24; }
INLINE bool float_is_zero(uint32_t x) { return x << 1 == 0; }
INLINE bool float_is_finite(uint32_t x) { return float_exponent(x) != FLOAT_SPECIAL_EXPONENT; }
INLINE bool float_is_nan(uint32_t x) { return x << 1 > FLOAT_INFINITY << 1; }

/* A subnormal number has the scale of exponent 1, so at exponent 0 its bits stand one higher. */
INLINE uint32_t float_significand(uint32_t x) { return float_exponent(x) ? x << 8 | SIGN : x << 9; }

/* Returns a significand whose top bit is set, or 0. */
INLINE uint32_t unpack_float(uint32_t x, int* exponent) {
  *exponent = float_exponent(x);
  if (__builtin_expect(*exponent, 1)) return float_significand(x);
  const int zeros = leading_zeros(x << 9);
  *exponent = -zeros;
  return shift_left(x << 9, zeros);
}

INLINE uint32_t double_sign(uint64_t x) { return high(x) & SIGN; }
INLINE int double_exponent(uint64_t x) { return high(x) << 1 >> 21; }
INLINE bool double_is_zero(uint64_t x) { return (high(x) << 1 | low(x)) == 0; }
INLINE bool double_is_finite(uint64_t x) { return double_exponent(x) != DOUBLE_SPECIAL_EXPONENT; }

/* The top word without the sign, and with bit 0 set if the low word is not 0. */
INLINE uint32_t double_summary(uint64_t x) { return high(x) << 1 | (low(x) != 0); }
INLINE bool double_is_nan(uint64_t x) { return double_summary(x) > high(DOUBLE_INFINITY) << 1; }

INLINE uint64_t double_significand(uint64_t x) {
  return double_exponent(x) ? x << 11 | join(SIGN, 0) : x << 12;
}

/* Returns a significand whose top bit is set. `x` is finite and not zero. */
INLINE uint64_t unpack_double(uint64_t x, int* exponent) {
  *exponent = double_exponent(x);
  if (*exponent) return double_significand(x);
  const int zeros = leading_zeros_64(x << 12);
  *exponent = -zeros;
  return shift_left_64(x << 12, zeros);
}

/* For a divisor with its top bit set, a little less than 2^63 / divisor: by under 1 part in 2^29.
 * Newton's method needs no divider, which threads share and so would delay each other at. */
INLINE uint32_t reciprocal(uint32_t divisor) {
  const uint32_t intercept = (24ull << 32) / 17 & UINT32_MAX, slope = (16ull << 32) / 17;
  uint32_t estimate = intercept - high(multiply(divisor, slope)); /* within 1 part in 17 */
#pragma unroll
  for (int step = 0; step < 3; step++) {
    const uint32_t two_minus_product = ~high(multiply(divisor, estimate));
    estimate = high(multiply(estimate, two_minus_product)) << 1;
  }
  return estimate;
}

INLINE uint32_t word_magnitude(int32_t n) { return n < 0 ? -(uint32_t)n : (uint32_t)n; }

/* The signed word that is nearest to a whole number. */
INLINE int32_t with_sign(uint32_t sign, uint32_t whole) {
  if (whole > INT32_MAX) return sign ? INT32_MIN : INT32_MAX;
  return sign ? -whole : whole;
}

#define ALIAS(name, original) extern __typeof(original) name __attribute__((alias(#original)))
