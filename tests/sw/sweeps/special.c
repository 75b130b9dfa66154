// The error, gamma and Bessel functions.
// builds: FLOAT DOUBLE LONG_DOUBLE
#define THINNING 2
#include "reals.h"

// Near a zero of an oscillating function the error is measured against the size of its swings.
#define SWING (fabsl(x) < 0.5 ? 0 : 1 / sqrtl(fabsl(x)) + LDBL_MIN)

int main(void) {
  NEAR(erf, 1.5, x)
  NEAR(erfc, 4, x)
  NEAR_SCALED(lgamma, 3, x < 0 && x > -20 && x != trunc(x) ? 16 : 0, x)
  OPERANDS("signgam") {
    F(lgamma)(x);
    if (isfinite(x) && x != F(trunc)(x)) expect_small(signgam);
  }
  NEAR(tgamma, 12, x)
  begin("factorials");
  for (int n = 1; n <= 23; n++) expect_real(ON_HOST(true ? tgammal(n) :) F(tgamma)(n));
#ifndef LONG_DOUBLE
  NEAR_SCALED(j0, 4, SWING, x)
  NEAR_SCALED(j1, 4, SWING, x)
  NEAR_SCALED(y0, 4, SWING, x)
  NEAR_SCALED(y1, 4, SWING, x)
  NEAR_SCALED(jn, 16, SWING, i % 9 - 3, x)
  CASES("jn at a zero of j0", 20) {
    x = 2.404825557695773 + with_exponent(BIAS - 8 - i % 20);
    DESCRIBE("%a", x);
    EXPECT_NEAR(F(jn)(3, x), jnl(3, x), SWING, 16);
  }
  NEAR_SCALED(yn, 16, SWING, i % 9 - 3, x)
#endif
  return finish();
}
