/* Single-precision arithmetic and comparisons. */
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

NOINLINE uint32_t __addsf3(uint32_t a, uint32_t b) {
  if (a << 1 < b << 1) {
    const uint32_t larger = b;
    b = a;
    a = larger;
  }
  const int exponent = float_exponent(a);
  if (exponent == FLOAT_SPECIAL_EXPONENT) return float_is_nan(a) || (a ^ b) == SIGN ? FLOAT_NAN : a;

  /* Both start one bit down, to leave room for a carry. */
  uint32_t sum = float_significand(a) >> 1;
  const uint32_t other = shift_right_sticky(float_significand(b), exponent - float_exponent(b) + 1);
  if ((a ^ b) & SIGN) {
    sum -= other;
    if (!sum) return 0;
  } else {
    sum += other;
  }
  return __weft_round_float(a & SIGN, exponent + 1, sum);
}

uint32_t __subsf3(uint32_t a, uint32_t b) { return __addsf3(a, b ^ SIGN); }

INLINE bool is_finite(uint32_t x) { return float_exponent(x) != FLOAT_SPECIAL_EXPONENT; }

/* Returns a significand whose top bit is set, or 0. */
INLINE uint32_t unpack(uint32_t x, int* exponent) {
  *exponent = float_exponent(x);
  if (__builtin_expect(*exponent, 1)) return float_significand(x);
  const int zeros = leading_zeros(x << 9);
  *exponent = -zeros;
  return shift_left(x << 9, zeros);
}

uint32_t __mulsf3(uint32_t a, uint32_t b) {
  const uint32_t sign = (a ^ b) & SIGN;
  if (__builtin_expect(!is_finite(a) || !is_finite(b), 0)) {
    const bool invalid = float_is_nan(a) || float_is_nan(b) || float_is_zero(a) || float_is_zero(b);
    return invalid ? FLOAT_NAN : sign | FLOAT_INFINITY;
  }
  int a_exponent, b_exponent;
  const uint64_t product = multiply(unpack(a, &a_exponent), unpack(b, &b_exponent));
  return __weft_round_float(sign, a_exponent + b_exponent - FLOAT_BIAS + 1,
                            high(product) | (low(product) != 0));
}

uint32_t __divsf3(uint32_t a, uint32_t b) {
  const uint32_t sign = (a ^ b) & SIGN;
  if (__builtin_expect(!is_finite(a) || !is_finite(b) || float_is_zero(b), 0)) {
    if (float_is_nan(a) || float_is_nan(b) || a << 1 == b << 1) return FLOAT_NAN;
    return is_finite(b) ? sign | FLOAT_INFINITY : sign;
  }
  int a_exponent, b_exponent;
  const uint32_t dividend = unpack(a, &a_exponent), divisor = unpack(b, &b_exponent);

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

int __unordsf2(uint32_t a, uint32_t b) { return float_is_nan(a) || float_is_nan(b); }

/* The compiler compares the result with 0, as it was asked to compare a with b. */
INLINE int compare(uint32_t a, uint32_t b, int if_unordered) {
  if (float_is_nan(a) || float_is_nan(b)) return if_unordered;
  if ((a ^ b) & SIGN) return float_is_zero(a | b) ? 0 : a | 1;
  return a & SIGN ? b - a : a - b;
}

int __lesf2(uint32_t a, uint32_t b) { return compare(a, b, 1); }
int __gesf2(uint32_t a, uint32_t b) { return compare(a, b, -1); }
ALIAS(__eqsf2, __lesf2);
ALIAS(__nesf2, __lesf2);
ALIAS(__ltsf2, __lesf2);
ALIAS(__gtsf2, __gesf2);
