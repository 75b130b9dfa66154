/* The single-precision operations that the floating-point unit has too. A program that is linked
 * with -mhard-float gets fpu/float_operations.c instead, so the two define the same names. */
#include "arithmetic/binary.h"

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

uint32_t __mulsf3(uint32_t a, uint32_t b) {
  const uint32_t sign = (a ^ b) & SIGN;
  if (__builtin_expect(!float_is_finite(a) || !float_is_finite(b), 0)) {
    const bool invalid = float_is_nan(a) || float_is_nan(b) || float_is_zero(a) || float_is_zero(b);
    return invalid ? FLOAT_NAN : sign | FLOAT_INFINITY;
  }
  int a_exponent, b_exponent;
  const uint64_t product = multiply(unpack_float(a, &a_exponent), unpack_float(b, &b_exponent));
  return __weft_round_float(sign, a_exponent + b_exponent - FLOAT_BIAS + 1,
                            high(product) | (low(product) != 0));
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

uint32_t __floatunsisf(uint32_t n) { return __weft_round_float(0, FLOAT_BIAS + 31, n); }

uint32_t __floatsisf(int32_t n) {
  return __weft_round_float(n & SIGN, FLOAT_BIAS + 31, word_magnitude(n));
}

/* The magnitude without its fraction, or all ones if that does not fit. A NaN gives 0. */
INLINE uint32_t float_whole(uint32_t x) {
  const int shift = FLOAT_BIAS + 31 - float_exponent(x);
  if (shift < 0) return float_is_nan(x) ? 0 : UINT32_MAX;
  return shift_right(x << 8 | SIGN, shift);
}

int32_t __fixsfsi(uint32_t x) { return with_sign(x & SIGN, float_whole(x)); }
uint32_t __fixunssfsi(uint32_t x) { return x & SIGN ? 0 : float_whole(x); }
