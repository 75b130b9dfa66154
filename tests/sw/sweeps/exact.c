// The functions of <math.h> that have one right answer.
// builds: FLOAT DOUBLE LONG_DOUBLE
#include "reals.h"

#define SAME(expression) OPERANDS(#expression) expect_real(expression)
#define SAME_WITH_ERRNO(expression) \
  OPERANDS(#expression) z = (expression), expect_errno(z), expect_real(z)

// On a 64-bit host too, only as far as Weft's type reaches.
#define SAME_INTEGER(function, limit) \
  OPERANDS(#function) if (F(fabs)(x) < (limit)) expect_integer(F(function)(x))

static int any_power(void) {
  static const int extremes[] = {INT_MIN, INT_MIN + 1, -50001, 50001, INT_MAX};
  const int kind = below(8);
  if (kind == 0) return PICK(extremes);
  if (kind < 4) return below(2 * FRACTION_BITS) - exponent_of(x) - FRACTION_BITS - 3;
  return below(4 * EXPONENTS) / 2 - EXPONENTS;
}

static void fused(void) {
  CASES("fma", 3 * OPERAND_CASES) {
    draw_operands(i);
    const int kind = below(8);
    z = kind == 0   ? corner(below(CORNERS))
        : kind == 1 ? with_exponent(below(EXPONENTS))
        : kind < 5  ? beside(x * y)
                    : around(x * y, 2 * FRACTION_BITS + 30);
    DESCRIBE("%a, %a, %a", x, y, z);
    expect_arithmetic(F(fma)(x, y, z));
  }
}

static void parts(void) {
  OPERANDS("frexp") {
    int power;
    expect_real(F(frexp)(x, &power));
    if (isfinite(x)) expect_integer(power);
  }
  OPERANDS("modf") expect_real(F(modf)(x, &z)), expect_real(z);
  OPERANDS("remquo") {
    int quotient;
    z = F(remquo)(x, y, &quotient);
    expect_real(z);
    if (!isnan(z)) expect_small(quotient % 8);  // C promises three bits
  }
  OPERANDS("ilogb") {
    const int power = F(ilogb)(x);
    expect_integer(x == 0 ? power == FP_ILOGB0 : isnan(x) ? power == FP_ILOGBNAN : power);
  }
  OPERANDS("classes") {
    expect_small(!!isnan(x) | !!isinf(x) << 1 | !!isfinite(x) << 2 | !!isnormal(x) << 3 |
                 !!signbit(x) << 4 | (fpclassify(x) == FP_SUBNORMAL) << 5 |
                 (fpclassify(x) == FP_ZERO) << 6);
  }
}

int main(void) {
  SAME(F(ceil)(x));
  SAME(F(floor)(x));
  SAME(F(trunc)(x));
  SAME(F(round)(x));
  SAME(F(rint)(x));
  SAME(F(nearbyint)(x));
  SAME_INTEGER(lround, 0x1p31 - 0.5);
  SAME_INTEGER(lrint, 0x1p31 - 0.5);
  SAME_INTEGER(llround, 0x1p63);
  SAME_INTEGER(llrint, 0x1p63);
  SAME(F(fabs)(x));
  SAME(F(copysign)(x, y));
  SAME(F(fmax)(x, y) + 0);  // either zero may be the larger
  SAME(F(fmin)(x, y) + 0);
  SAME(F(logb)(x));
  SAME_WITH_ERRNO(F(fdim)(x, y));
  SAME_WITH_ERRNO(F(sqrt)(x));
  SAME(F(sqrt)(x * x));
  SAME_WITH_ERRNO(F(fmod)(x, y));
  OPERANDS("remainder") {
    z = F(remainder)(x, y);
    expect_errno(z);
    expect_real(ON_HOST(z == 0 ? copysign(0, x) :) z);  // glibc may give a zero the wrong sign
  }
  SAME_WITH_ERRNO(F(nextafter)(x, y));
  SAME_WITH_ERRNO(F(nexttoward)(x, y));
  SAME_WITH_ERRNO(F(ldexp)(x, any_power()));
  SAME_WITH_ERRNO(F(scalbn)(x, any_power()));
  SAME_WITH_ERRNO(F(scalbln)(x, any_power()));
  fused();
  parts();
  return finish();
}
