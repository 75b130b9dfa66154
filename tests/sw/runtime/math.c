// cc: -O2 -fno-builtin
// engines: model
// stdout: 0.841470984808 -0.416146836547 1.41421356237 22026.4657948 2.30258509299 11.3137084990
// stdout: 0.78540 0.84147 1.41421 3.00000 -3 1
// stdout: 0.333333 1e+15 -5 6.02e+23 5
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  printf("%.12g %.12g %.12g %.12g %.12g %.10f\n", sin(1), cos(2), sqrt(2), exp(10), log(10),
         pow(2, 3.5));
  printf("%.5f %.5f %.5f %.5f %g %g\n", atan2f(1, 1), sinf(1), sqrtf(2), log2f(8), floor(-2.5),
         fmod(7, 3));
  volatile float three = 3;
  volatile long long big = 1000000000000000;
  volatile double negative = -5.9;
  printf("%g %g %lld %g %g\n", 1 / three, (double)big, (long long)negative, strtod("6.02e23", NULL),
         cabs(3 + 4 * I));
}
