/* The complex functions, for the type `real`. NAME(f) is the version of f for that type, and
 * LIMIT(n) its constant from <float.h>. DIVIDE names its helper for division.
 *
 * picolibc uses the textbook formulas, which overflow, cancel, and take the wrong side of a branch
 * cut. These follow Kahan's "Branch Cuts for Complex Elementary Functions", and give the special
 * values of C's Annex G. */
#include <complex.h>
#include <float.h>
#include <math.h>

typedef __typeof__((real)0 * I) number;

#define LN2 ((real)M_LN2)
#define HALF_PI ((real)M_PI_2)

/* Beside a number above HUGE_PART, 1 is lost. Above LARGE_POWER, exp(-x) is lost beside exp(x). */
#define HUGE_PART (1 / LIMIT(EPSILON))
#define LARGE_POWER ((real)(0.4 * LIMIT(MANT_DIG)))

static number make(real x, real y) { return __builtin_complex(x, y); }
static number swapped(number z) { return make(__imag__ z, __real__ z); }
static real size(real x) { return NAME(fabs)(x); }

number NAME(csqrt)(number z) {
  real x = __real__ z, y = __imag__ z, scale = 1;
  if (isinf(y)) return make(INFINITY, y);
  if (x == 0 && y == 0) return make(0, y);
  const real larger = NAME(fmax)(size(x), size(y));
  if (larger > LIMIT(MAX) / 4) scale = 0.5;
  if (larger < LIMIT(MIN) * 4) scale = HUGE_PART;
  x *= scale * scale;
  const real root = NAME(sqrt)((size(x) + NAME(hypot)(x, y * scale * scale)) / 2) / scale;
  const real other = size(y) / (2 * root);
  return x < 0 ? make(other, NAME(copysign)(root, y)) : make(root, NAME(copysign)(other, y));
}

/* ---- Exponentials ---- */

/* Returns (a + ib) * exp(x) * scale, which may be in range when exp(x) is not. */
static number times_exp(real a, real b, real x, real scale) {
  const int steps = x > (LIMIT(MAX_EXP) - 1) * LN2 ? 4 : 1;
  const real factor = NAME(exp)(x / steps);
  for (int i = 0; i < steps; i++, scale = 1) {
    a *= factor * scale;
    b *= factor * scale;
  }
  return make(a, b);
}

number NAME(cexp)(number z) {
  const real x = __real__ z, y = __imag__ z;
  if (y == 0) return make(NAME(exp)(x), y);
  if (isinf(x) && !isfinite(y)) return x < 0 ? make(0, 0) : make(x, NAN);
  return times_exp(NAME(cos)(y), NAME(sin)(y), x, 1);
}

/* Returns a * cosh(x) + i * b * sinh(x). */
static number hyperbolic(real a, real b, real x) {
  if (size(x) > LARGE_POWER) return times_exp(a, x < 0 ? -b : b, size(x), 0.5);
  return make(a * NAME(cosh)(x), b * NAME(sinh)(x));
}

number NAME(ccosh)(number z) {
  const real x = __real__ z, y = __imag__ z;
  if (y == 0) return make(NAME(cosh)(x), signbit(x) ? -y : y);
  if (x == 0 && !isfinite(y)) return make(NAN, 0);
  if (isinf(x) && !isfinite(y)) return make(INFINITY, NAN);
  return hyperbolic(NAME(cos)(y), NAME(sin)(y), x);
}

number NAME(csinh)(number z) {
  const real x = __real__ z, y = __imag__ z;
  if (y == 0) return make(NAME(sinh)(x), y);
  if ((x == 0 || isinf(x)) && !isfinite(y)) return make(x, NAN);
  return swapped(hyperbolic(NAME(sin)(y), NAME(cos)(y), x));
}

number NAME(ctanh)(number z) {
  const real x = __real__ z, y = __imag__ z;
  if (y == 0) return make(NAME(tanh)(x), y);
  if (isinf(x) && !isfinite(y)) return make(NAME(copysign)(1, x), NAME(copysign)(0, y));
  if (!isfinite(y)) return make(x == 0 ? x : NAN, NAN);
  const real tangent = NAME(tan)(y), secant_squared = 1 + tangent * tangent;
  if (size(x) > LARGE_POWER) {
    const real small = NAME(exp)(-size(x));
    return make(NAME(copysign)(1, x), 4 * tangent / secant_squared * small * small);
  }
  const real sine = NAME(sinh)(x), divisor = 1 + secant_squared * sine * sine;
  return make(secant_squared * NAME(sqrt)(1 + sine * sine) * sine / divisor, tangent / divisor);
}

number NAME(ccos)(number z) { return NAME(ccosh)(make(-__imag__ z, __real__ z)); }
number NAME(csin)(number z) { return swapped(NAME(csinh)(swapped(z))); }
number NAME(ctan)(number z) { return swapped(NAME(ctanh)(swapped(z))); }

/* ---- Logarithms ---- */

/* Returns a^2 + b^2 - 1, for 1/2 <= a < 2 and b <= a. Where it cancels, the subtractions are exact,
 * and fma recovers what rounding took from each square. */
static real norm_minus_one(real a, real b) {
  const real a2 = a * a, b2 = b * b, half = 0.5;
  const real rough = 4 * b2 < 1 ? (a2 - 1) + b2 : (a2 - half) + (b2 - half);
  return rough + NAME(fma)(a, a, -a2) + NAME(fma)(b, b, -b2);
}

static real log_of_size(real x, real y) {
  const real a = size(x) < size(y) ? size(y) : size(x), b = size(x) < size(y) ? size(x) : size(y);
  if (2 * a >= 1 && a < 2) return NAME(log1p)(norm_minus_one(a, b)) / 2;
  const int power = a > LIMIT(MAX) / 2 ? 1 : a < LIMIT(MIN) ? -LIMIT(MANT_DIG) : 0;
  return NAME(log)(NAME(hypot)(NAME(scalbn)(a, -power), NAME(scalbn)(b, -power))) + power * LN2;
}

number NAME(clog)(number z) {
  return make(log_of_size(__real__ z, __imag__ z), NAME(atan2)(__imag__ z, __real__ z));
}

number NAME(clog10)(number z) { return NAME(clog)(z) * (real)M_LOG10E; }

/* The arc sine of z is atan2(x, cosine) + i * growth. Its arc cosine is angle - i * growth. */
typedef struct {
  real cosine, angle, growth;
} arc_t;

static arc_t arc(real x, real y) {
  if (!(size(x) < HUGE_PART && size(y) < HUGE_PART)) {
    const real growth = NAME(copysign)(log_of_size(x, y) + LN2, y);
    if (x == 0) return (arc_t){1, HALF_PI, growth};
    return (arc_t){size(y), NAME(atan2)(size(y), x), growth};
  }
  const number below = NAME(csqrt)(make(1 - x, -y)), above = NAME(csqrt)(make(1 + x, y));
  return (arc_t){__real__ below * __real__ above - __imag__ below * __imag__ above,
                 2 * NAME(atan2)(__real__ below, __real__ above),
                 NAME(asinh)(__real__ below * __imag__ above - __imag__ below * __real__ above)};
}

number NAME(casin)(number z) {
  const arc_t parts = arc(__real__ z, __imag__ z);
  return make(NAME(atan2)(__real__ z, parts.cosine), parts.growth);
}

number NAME(cacos)(number z) {
  const arc_t parts = arc(__real__ z, __imag__ z);
  return make(parts.angle, -parts.growth);
}

number NAME(cacosh)(number z) {
  const arc_t parts = arc(__real__ z, __imag__ z);
  return make(size(parts.growth), NAME(copysign)(parts.angle, __imag__ z));
}

number NAME(catanh)(number z) {
  const real x = __real__ z, y = __imag__ z, a = size(x), b = size(y);
  if (isinf(x) || isinf(y) || (x == 0 && isnan(y))) {
    return make(NAME(copysign)(0, x), isnan(y) ? y : NAME(copysign)(HALF_PI, y));
  }
  if (isnan(x) || isnan(y)) return make(NAN, NAN);
  if (a > HUGE_PART || b > HUGE_PART) {
    const real half_size = NAME(hypot)(x / 2, y / 2);
    return make(x / half_size / 4 / half_size, NAME(copysign)(HALF_PI, y));
  }
  const real growth = a == 1 && b < LIMIT(EPSILON)
                          ? (LN2 - NAME(log)(b)) / 2
                          : NAME(log1p)(4 * a / ((1 - a) * (1 - a) + b * b)) / 4;
  return make(NAME(copysign)(growth, x), NAME(atan2)(2 * y, (1 - a) * (1 + a) - b * b) / 2);
}

number NAME(casinh)(number z) { return swapped(NAME(casin)(swapped(z))); }
number NAME(catan)(number z) { return swapped(NAME(catanh)(swapped(z))); }

/* ---- The compiler's helper for division ---- */

/* Brings the larger part near 1 if a product with it could leave the range. Returns the power of
 * two that it took out. */
static int normalise(real* x, real* y) {
  const real larger = NAME(fmax)(size(*x), size(*y));
  if (larger == 0 || !isfinite(larger)) return 0;
  const int power = NAME(ilogb)(larger);
  if (__builtin_abs(power) < LIMIT(MAX_EXP) / 4) return 0;
  *x = NAME(scalbn)(*x, -power);
  *y = NAME(scalbn)(*y, -power);
  return power;
}

/* An infinite number's direction, as parts of 1 and 0. */
static real direction(real x) { return NAME(copysign)(isinf(x) ? 1 : 0, x); }

/* compiler-rt's scales only the divisor, and so overflows where the quotient does not. */
number DIVIDE(real a, real b, real c, real d) {
  const int power = normalise(&a, &b) - normalise(&c, &d);
  real divisor = c * c + d * d;
  if (divisor == 0) return make(a / c, b / c);
  if ((isinf(a) || isinf(b)) && isfinite(divisor)) {
    a = direction(a), b = direction(b), divisor = 0;
  } else if ((isinf(c) || isinf(d)) && isfinite(a) && isfinite(b)) {
    c = direction(c), d = direction(d), divisor = INFINITY;
  }
  return make(NAME(scalbn)((a * c + b * d) / divisor, power),
              NAME(scalbn)((b * c - a * d) / divisor, power));
}
