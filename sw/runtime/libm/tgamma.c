/* picolibc takes exp(lgamma(x)), which loses up to three digits and misses the factorials. */
#include <errno.h>
#include <math.h>

enum { STIRLING_FROM = 10, LAST_EXACT = 23, OUT_OF_RANGE = 200 };

/* Returns factor * gamma(x)^direction, for a direction of 1 or -1, with no overflow on the way. */
static double times_gamma(double factor, double x, int direction) {
  double rising = 1, shift = 0;
  for (; x + shift < STIRLING_FROM; shift++) rising *= x + shift;
  const double y = x + shift;
  const double lost = x - (y - shift); /* in rounding y; the slope of log gamma is about log y */

  /* Stirling's series: term k is the Bernoulli number B(2k) over 2k (2k - 1) y^(2k - 1). */
  static const double terms[] = {1.0 / 156,  -691.0 / 360360, 1.0 / 1188, -1.0 / 1680,
                                 1.0 / 1260, -1.0 / 360,      1.0 / 12};
  double series = 0;
  for (unsigned i = 0; i < sizeof terms / sizeof *terms; i++) series = series / (y * y) + terms[i];

  const double root_of_two_pi = 2.5066282746310005024;
  const double root = pow(y, y / 2 - 0.25);
  const double rest = root_of_two_pi * exp(series / y + lost * log(y)) * exp(-y) * root;
  return direction > 0 ? factor * rest * root / rising : factor * rising / rest / root;
}

static double sin_of_pi_times(double x) {
  const double whole = round(x);
  const double sine = sin(M_PI * (x - whole));
  return (int)whole % 2 ? -sine : sine;
}

static double gamma_in_range(double x) {
  if (fabs(x) < 0x1p-54) return 1 / x;
  if (x < 0) return times_gamma(M_PI / (-x * sin_of_pi_times(x)), -x, -1);
  if (x > LAST_EXACT || x != trunc(x)) return times_gamma(1, x, 1);
  double factorial = 1;
  while (--x > 1) factorial *= x;
  return factorial;
}

double tgamma(double x) {
  if (isnan(x) || x == INFINITY) return x + x;
  if (x < 0 && x == trunc(x)) {
    errno = EDOM;
    return NAN;
  }
  double result = INFINITY;
  if (x < -OUT_OF_RANGE) {
    result = (long long)x % 2 ? 0.0 : -0.0;
  } else if (x < OUT_OF_RANGE) {
    result = gamma_in_range(x);
  }
  if (result == 0 || isinf(result)) errno = ERANGE;
  return result;
}

float tgammaf(float x) {
  const float result = tgamma(x);
  if (isfinite(x) && (result == 0 || isinf(result))) errno = ERANGE;
  return result;
}
