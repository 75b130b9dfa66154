/* Single-precision rounding and division. */
#include "arithmetic/binary.h"

NOINLINE uint32_t __weft_round_float(uint32_t sign, int exponent, uint32_t significand) {
  if (!significand) return sign;
  const int zeros = leading_zeros(significand);
  significand = shift_left(significand, zeros);
  int field = exponent - zeros - 1; /* the leading bit of the significand adds the 1 again */
  if (__builtin_expect((unsigned)field >= FLOAT_SPECIAL_EXPONENT - 1, 0)) {
    if (field > 0) return sign | FLOAT_INFINITY;
    significand = shift_right_sticky(significand, -field);
    field = 0;
  }
  const uint32_t truncated = sign + ((uint32_t)field << FLOAT_FRACTION_BITS) + (significand >> 8);
  const uint32_t dropped = significand << 24;
  return truncated + ((dropped | (truncated & 1)) > SIGN);
}

uint32_t __weft_round_float_64(uint32_t sign, int exponent, uint64_t significand) {
  const int zeros = leading_zeros(high(significand));
  significand = shift_left_64(significand, zeros);
  return __weft_round_float(sign, exponent - zeros, high(significand) | (low(significand) != 0));
}

uint32_t __divsf3(uint32_t a, uint32_t b) {
  const uint32_t sign = (a ^ b) & SIGN;
  if (__builtin_expect(!float_is_finite(a) || !float_is_finite(b) || float_is_zero(b), 0)) {
    if (float_is_nan(a) || float_is_nan(b) || a << 1 == b << 1) return FLOAT_NAN;
    return float_is_finite(b) ? sign | FLOAT_INFINITY : sign;
  }
  int a_exponent, b_exponent;
  const uint32_t dividend = unpack_float(a, &a_exponent), divisor = unpack_float(b, &b_exponent);

  /* The quotient has 26 bits after the point, and is at first right or 1 too small. */
  uint32_t quotient = high(multiply(dividend, reciprocal(divisor))) >> 5;
  uint32_t rest = (dividend >> 8 << 26) - quotient * (divisor >> 8);
  if (rest >= divisor >> 8) {
    rest -= divisor >> 8;
    quotient++;
  }
  return __weft_round_float(sign, a_exponent - b_exponent + FLOAT_BIAS,
                            quotient << 5 | (rest != 0));
}
