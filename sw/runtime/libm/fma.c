/* x * y + z, rounded once. picolibc rounds the product too. */
#include <math.h>

#include "arithmetic/binary.h"

typedef struct {
  uint32_t sign;
  int exponent;
  wide_t significand;
} term_t;

/* `b` has nothing in its lower half. */
static bool is_less(const term_t* a, const term_t* b) {
  if (a->exponent != b->exponent) return a->exponent < b->exponent;
  return a->significand.upper < b->significand.upper;
}

static void normalise(term_t* term) {
  wide_t* const n = &term->significand;
  if (!n->upper) {
    *n = (wide_t){n->lower, 0};
    term->exponent -= 64;
  }
  const int zeros = leading_zeros_64(n->upper);
  n->upper = shift_left_64(n->upper, zeros) | shift_right_64(n->lower, 64 - zeros);
  n->lower = shift_left_64(n->lower, zeros);
  term->exponent -= zeros;
}

static void raise_exponent(term_t* term, int exponent) {
  wide_t* const n = &term->significand;
  int count = exponent - term->exponent;
  if (count > 64) {
    *n = (wide_t){0, n->upper | (n->lower != 0)};
    count -= 64;
  }
  n->lower = shift_right_sticky_64(n->lower, count);
  if (n->upper) n->lower |= shift_left_64(n->upper, 64 - count);
  n->upper = shift_right_64(n->upper, count);
  term->exponent = exponent;
}

/* Adds to `sum` a term that is no larger. */
static void add(term_t* sum, term_t* other) {
  raise_exponent(sum, sum->exponent + 1); /* room for a carry */
  raise_exponent(other, sum->exponent);
  wide_t* const a = &sum->significand;
  const wide_t b = other->significand;
  if (sum->sign == other->sign) {
    a->lower += b.lower;
    a->upper += b.upper + (a->lower < b.lower);
  } else {
    a->upper -= b.upper + (a->lower < b.lower);
    a->lower -= b.lower;
    if (!(a->upper | a->lower)) sum->sign = 0;
  }
  normalise(sum);
}

/* The result's upper half is ready to be rounded. All are finite, and only `z` may be zero. */
static term_t multiply_add(uint64_t x, uint64_t y, uint64_t z) {
  int x_exponent, y_exponent;
  term_t product = {.sign = double_sign(x ^ y)}, addend = {.sign = double_sign(z)};
  product.significand = multiply_64(unpack_double(x, &x_exponent), unpack_double(y, &y_exponent));
  product.exponent = x_exponent + y_exponent - DOUBLE_BIAS + 1;
  normalise(&product);

  term_t* sum = &product;
  if (!double_is_zero(z)) {
    addend.significand.upper = unpack_double(z, &addend.exponent);
    if (is_less(&product, &addend)) sum = &addend;
    add(sum, sum == &product ? &addend : &product);
  }
  sum->significand.upper |= sum->significand.lower != 0;
  return *sum;
}

static bool is_ordinary(double x) {
  return double_is_finite(double_bits(x)) && !double_is_zero(double_bits(x));
}

double fma(double x, double y, double z) {
  if (!is_ordinary(x) || !is_ordinary(y)) return x * y + z; /* this product is exact */
  if (!double_is_finite(double_bits(z))) return z + z;
  const term_t sum = multiply_add(double_bits(x), double_bits(y), double_bits(z));
  return as_double(__weft_round_double(sum.sign, sum.exponent, sum.significand.upper));
}

float fmaf(float x, float y, float z) {
  if (!is_ordinary(x) || !is_ordinary(y)) return x * y + z;
  if (!double_is_finite(double_bits(z))) return z + z;
  const term_t sum = multiply_add(double_bits(x), double_bits(y), double_bits(z));
  return as_float(__weft_round_float_64(sum.sign, sum.exponent - DOUBLE_BIAS + FLOAT_BIAS,
                                        sum.significand.upper));
}
