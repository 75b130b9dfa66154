/* picolibc divides log(x) by log(2), which is not exact even for a power of two. */
#include <math.h>

double log2(double x) {
  int power;
  double near_one = frexp(x, &power);
  if (near_one < M_SQRT1_2) {
    near_one *= 2;
    power--;
  }
  return power + log(near_one) * M_LOG2E;
}

float log2f(float x) {
  int power;
  float near_one = frexpf(x, &power);
  if (near_one < (float)M_SQRT1_2) {
    near_one *= 2;
    power--;
  }
  return power + logf(near_one) * (float)M_LOG2E;
}
