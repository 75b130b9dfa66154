/* Double-precision arithmetic and comparisons, but for what is in double_core.S. */
#include "arithmetic/binary.h"

/* `field` is 1 less than the exponent, and the significand has its top bit set. */
uint64_t __weft_round_double_out_of_range(uint32_t sign, int field, uint64_t significand) {
  if (field > 0) return join(sign, 0) | DOUBLE_INFINITY;
  const uint64_t quarters = shift_right_sticky_64(significand, 9 - field);
  return join(sign, 0) | (quarters + 1 + (low(quarters) >> 2 & 1)) >> 2;
}

uint64_t __adddf3(uint64_t a, uint64_t b);
uint64_t __subdf3(uint64_t a, uint64_t b) { return __adddf3(a, b ^ join(SIGN, 0)); }

/* ---- Products and quotients of normal numbers ---- */

uint64_t __weft_multiply_normal(uint64_t a, uint64_t b);

INLINE uint64_t with_leading_one(uint64_t x) {
  return (x & DOUBLE_FRACTION) | (DOUBLE_FRACTION + 1);
}

/* Long division, in two digits of 27 bits. Each estimate is too small, by less than 2. So the rest
 * is above 0 and below twice the divisor, and what its shift pushes out of 64 bits cancels. */
NOINLINE uint64_t __weft_divide_normal(uint64_t a, uint64_t b) {
  enum { DIGIT_BITS = 27 };
  const uint64_t divisor = with_leading_one(b);
  const uint32_t inverse =
      reciprocal(divisor >> 21) - 2; /* the 2 is for the divisor's other bits */
  uint64_t rest = with_leading_one(a);
  const uint32_t first = high(multiply(rest >> 21, inverse)) >> 4;
  rest = (rest << DIGIT_BITS) - first * divisor;
  const uint32_t second = high(multiply(rest >> 22, inverse)) >> 3;

  /* What one more than the second digit leaves. It is negative if that is too many. */
  rest = (rest << DIGIT_BITS) - (second + 1) * divisor;
  const uint32_t last = second + 1 - (high(rest) >> 31);
  return __weft_round_double(
      double_sign(a ^ b), double_exponent(a) - double_exponent(b) + DOUBLE_BIAS,
      (join(first << (DIGIT_BITS + 9 - 32), 0) + multiply(last, 1 << 9)) | (rest != 0));
}

/* ---- The other operands ----
 *
 * If one is subnormal, both are scaled to normal numbers that have the same result. */

static NOINLINE int true_exponent(uint64_t x) {
  int exponent;
  unpack_double(x, &exponent);
  return exponent;
}

static NOINLINE uint64_t with_exponent(uint64_t x, int exponent) {
  const uint64_t fraction = unpack_double(x, &(int){0}) >> 11 & DOUBLE_FRACTION;
  return join(double_sign(x) | exponent << (DOUBLE_FRACTION_BITS - 32), 0) | fraction;
}

/* `infinite` and `zero` say whether an operand would make the result so. */
static NOINLINE uint64_t special_result(uint64_t a, uint64_t b, bool infinite, bool zero) {
  if (double_is_nan(a) || double_is_nan(b) || (infinite && zero)) return DOUBLE_NAN;
  return join(double_sign(a ^ b), 0) | (infinite ? DOUBLE_INFINITY : 0);
}

uint64_t __weft_multiply_others(uint64_t a, uint64_t b) {
  const bool infinite = !double_is_finite(a) || !double_is_finite(b);
  const bool zero = double_is_zero(a) || double_is_zero(b);
  if (infinite || zero) return special_result(a, b, infinite, zero);
  int sum = true_exponent(a) + true_exponent(b);
  if (sum < 2) sum = 2; /* which underflows all the same */
  return __weft_multiply_normal(with_exponent(a, sum >> 1), with_exponent(b, sum - (sum >> 1)));
}

uint64_t __weft_divide_others(uint64_t a, uint64_t b) {
  const bool infinite = !double_is_finite(a) || double_is_zero(b);
  const bool zero = double_is_zero(a) || !double_is_finite(b);
  if (infinite || zero) return special_result(a, b, infinite, zero);
  enum { OUT_OF_RANGE = 2000 };
  int gap = true_exponent(a) - true_exponent(b);
  if (gap > OUT_OF_RANGE) gap = OUT_OF_RANGE;
  if (gap < -OUT_OF_RANGE) gap = -OUT_OF_RANGE;
  const int upper = DOUBLE_BIAS + (gap >> 1);
  return __weft_divide_normal(with_exponent(a, upper), with_exponent(b, upper - gap));
}

/* ---- Comparisons ---- */

int __unorddf2(uint64_t a, uint64_t b) { return double_is_nan(a) || double_is_nan(b); }

/* The compiler compares the result with 0, as it was asked to compare a with b. */
INLINE int compare(uint64_t a, uint64_t b, int if_unordered) {
  if (double_is_nan(a) || double_is_nan(b)) return if_unordered;
  if (double_sign(a ^ b)) return double_is_zero(a | b) ? 0 : high(a) | 1;
  const uint64_t difference = double_sign(a) ? b - a : a - b;
  return high(difference) | (low(difference) != 0);
}

int __ledf2(uint64_t a, uint64_t b) { return compare(a, b, 1); }
int __gedf2(uint64_t a, uint64_t b) { return compare(a, b, -1); }
ALIAS(__eqdf2, __ledf2);
ALIAS(__nedf2, __ledf2);
ALIAS(__ltdf2, __ledf2);
ALIAS(__gtdf2, __gedf2);
