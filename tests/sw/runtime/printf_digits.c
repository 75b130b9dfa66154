// printf gives the exact digits of a double, and rounds a tie to even.
// engines: model
// stdout: 0.10000000000000001 0.1000000000000000055511151231257827021181583404541015625
// stdout: 0 2 2 0.2 0.38 2.67 0.1 0.000 -0.00
// stdout: 1.000 10.0 1e+01 1.00e+03 1e+06
// stdout: 18446744073709551616 99999999999999991611392
// stdout: 1.7976931348623157e+308 4.9406564584124654e-324 0.000000e+00
// stdout: 1.414 5
// stdout: 1.00000e+06 1.0e+02
#include <float.h>
#include <math.h>
#include <stdio.h>

int main(void) {
  printf("%.17g %.55f\n", 0.1, 0.1);
  printf("%.0f %.0f %.0f %.1f %.2f %.2f %.1f %.3f %.2f\n", 0.5, 1.5, 2.5, 0.25, 0.375, 2.675, 0.05,
         1e-9, -0.004);
  printf("%.3f %.1f %.0e %.2e %g\n", 0.9996, 9.96, 9.5, 999.9, 999999.5);
  printf("%.0f %.0f\n", 0x1p64, 1e23);
  printf("%.17g %.17g %e\n", DBL_MAX, 0x1p-1074, 0.0);
  volatile long double two = 2;
  printf("%.3Lf %Lg\n", sqrtl(two), hypotl(two + 1, 4));
  printf("%#g %#.2g\n", 999999.5, 99.9);
}
