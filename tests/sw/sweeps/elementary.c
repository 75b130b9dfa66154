// Powers, logarithms, and the circular and hyperbolic functions.
// builds: FLOAT DOUBLE LONG_DOUBLE
#include "reals.h"

// Programs count on these to be whole, though C does not promise it.
static void whole_results(void) {
  begin("whole results");
  for (int n = LIMIT(MIN_EXP) - LIMIT(MANT_DIG); n < LIMIT(MAX_EXP); n++) {
    DESCRIBE("2^%d", n);
    expect_small(F(log2)(F(ldexp)(1, n)) == n && F(exp2)(n) == F(ldexp)(1, n));
  }
  for (int base = 2; base <= 10; base++) {
    real power = 1;
    for (int n = 0; power < 1 / LIMIT(EPSILON); n++, power *= base) {
      DESCRIBE("%d^%d", base, n);
      expect_real(F(pow)(base, n));
      if (base == 10) expect_real(F(log10)(power));
    }
  }
  for (int n = 1; n < 200; n++) {
    DESCRIBE("%d", n);
    expect_real(ON_HOST(true ? n :) F(cbrt)(n * n * n));
    expect_real(F(hypot)(3 * n, 4 * n));
  }
}

// A base near 1 keeps a large exponent in range, and shows any error in its logarithm.
static void powers_in_range(void) {
  CASES("pow in range", 1500) {
    x = below(2) ? 1 + with_exponent(BIAS - 1 - below(FRACTION_BITS)) : F(fabs)(around(1, BIAS));
    const real bits = x < 2 && 2 * x > 1 ? x - 1 : exponent_of(x) - BIAS;
    y = F(fabs)(with_exponent(BIAS)) / 2 / bits;
    y *= below(2 * BIAS) - BIAS;
    DESCRIBE("%a, %a", x, y);
    EXPECT_NEAR(F(pow)(x, y), powl(x, y), 0, 1);
  }
}

// Beside a multiple of pi / 2, most of the argument cancels.
static void near_zeros(void) {
  CASES("sin and cos near 0", 500) {
    x = beside((random_bits() >> 40 >> i % 24) * M_PI_2);
    DESCRIBE("%a", x);
    EXPECT_NEAR(F(sin)(x), sinl(x), 0, 1.5);
    EXPECT_NEAR(F(cos)(x), cosl(x), 0, 1.5);
  }
}

int main(void) {
  NEAR(exp, 1, x)
  NEAR(exp2, 1, x)
  NEAR(exp10, 1, x)
  NEAR(expm1, 1, x)
  NEAR(log, 1, x)
  NEAR(log2, 2, x)
  NEAR(log10, 2, x)
  NEAR(log1p, 1, x)
  NEAR(pow, 1, x, y)
  NEAR(cbrt, 1, x)
  NEAR(hypot, 1.5, x, y)
  NEAR(sin, 1.5, x)
  NEAR(cos, 1.5, x)
  NEAR(tan, 1, x)
  NEAR(asin, 1, x)
  NEAR(acos, 1, x)
  NEAR(atan, 1, x)
  NEAR(atan2, 2, x, y)
  NEAR(sinh, 2, x)
  NEAR(cosh, 2, x)
  NEAR(tanh, 2.5, x)
  NEAR(asinh, 2, x)
  NEAR(acosh, 2.5, x)
  NEAR(atanh, 2, x)
  CASES("sincos", 500) {
    x = around(1, 30);
    DESCRIBE("%a", x);
    F(sincos)(x, &y, &z);
    EXPECT_NEAR(y, sinl(x), 0, 1.5);
    EXPECT_NEAR(z, cosl(x), 0, 1.5);
  }
  whole_results();
  powers_in_range();
  near_zeros();
  return finish();
}
