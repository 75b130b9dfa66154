// Complex arithmetic and <complex.h>, with the special values of C's Annex G.
// builds: FLOAT DOUBLE LONG_DOUBLE
#define THINNING 4
#include "reals.h"

#include <complex.h>

typedef __typeof__((real)0 * I) number;

#define Z __builtin_complex(x, y)

#ifdef __xcore__

static void expect_parts(number result) { expect_bytes(&result, sizeof result); }
#define EXPECT_PARTS(result, precise, ulps) expect_parts(result)
#define EXPECT_WHOLE(result, precise, ulps) expect_parts(result)

#else

// Each part is within `ulps` of its own size. Annex G leaves open the sign of a zero or an infinity
// that comes with a NaN, or from two parts that are not finite.
static void expect_parts(long double complex precise, double ulps) {
  const bool any_sign = isnan(creall(precise)) || isnan(cimagl(precise)) || isnan(x) || isnan(y) ||
                        (isinf(x) && isinf(y));
  for (int i = 0; i < 2; i++) {
    const long double part = i ? cimagl(precise) : creall(precise);
    real got = receive_real();
    if (any_sign && (part == 0 || isinf(part) || isnan(y))) got = copysign(got, part);
    check_near(got, part, x == 0 && y != 0 && part != 0 ? LDBL_MIN : 0, ulps);
  }
}

// Each part is within `ulps` of the larger one's size. A number is infinite if either part is.
static void expect_whole(long double complex precise, double ulps) {
  const real got_x = receive_real(), got_y = receive_real();
  const long double size = cabsl(precise);
  if (isinf(size) ? !isinf(got_x) && !isinf(got_y) : isnan(size) && !isnan(got_x + got_y)) {
    WRONG("%a, %a, not %La, %La", got_x, got_y, creall(precise), cimagl(precise));
  }
  if (!(size <= LIMIT(MAX))) return;
  check_near(got_x, creall(precise), size + LDBL_MIN, ulps);
  check_near(got_y, cimagl(precise), size + LDBL_MIN, ulps);
}

#define EXPECT_PARTS(result, precise, ulps) expect_parts(precise, ulps)
#define EXPECT_WHOLE(result, precise, ulps) expect_whole(precise, ulps)

#endif

#define PARTS(function, ulps) OPERANDS(#function) EXPECT_PARTS(F(function)(Z), function##l(Z), ulps)

static number other_operand(void) {
  const real p = below(4) ? around(below(2) ? x : 1, 8) : corner(below(CORNERS));
  const real q = below(4) ? around(below(2) ? y : p, 8) : corner(below(CORNERS));
  DESCRIBE("%a, %a and %a, %a", x, y, p, q);
  return __builtin_complex(p, q);
}

static void two_operands(void) {
  OPERANDS("product") {
    const number product = Z * other_operand();
    expect_real(F(creal)(product));
    expect_real(F(cimag)(product));
  }
  OPERANDS("quotient") {
    const number w = other_operand();
    EXPECT_WHOLE(Z / w, Z / (long double complex)w, 4);
  }
  CASES("cpow", 300) {  // the error grows with the exponent
    x = around(1, 2), y = around(1, 2), z = around(0.5, 1);
    const number w = __builtin_complex(z, around(0.5, 1));
    DESCRIBE("%a, %a and %a, %a", x, y, creal(w), cimag(w));
    EXPECT_WHOLE(F(cpow)(Z, w), cpowl(Z, w), 16);
  }
}

int main(void) {
  PARTS(conj, 0);
  PARTS(cproj, 0);
  OPERANDS("cabs") EXPECT_NEAR(F(cabs)(Z), cabsl(Z), 0, 1.5);
  OPERANDS("carg") EXPECT_NEAR(F(carg)(Z), cargl(Z), 0, 2);
  PARTS(csqrt, 3);
  PARTS(cexp, 6);
  PARTS(clog, 4);
  CASES("clog on the unit circle", 300) {
    x = with_exponent(BIAS - 1 - below(4));
    y = beside(F(sqrt)(1 - x * x));
    DESCRIBE("%a, %a", x, y);
    EXPECT_PARTS(F(clog)(Z), clogl(Z), 4);
  }
  PARTS(csinh, 6);
  PARTS(ccosh, 6);
  PARTS(ctanh, 8);
  PARTS(casin, 6);
  PARTS(cacos, 6);
  PARTS(cacosh, 6);
  PARTS(catanh, 6);
  PARTS(csin, 6);
  PARTS(ccos, 6);
  PARTS(ctan, 8);
  PARTS(casinh, 6);
  PARTS(catan, 6);
  two_operands();
  return finish();
}
