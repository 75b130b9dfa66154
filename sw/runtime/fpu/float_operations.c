/* What stands in for arithmetic/float_operations.c on the floating-point unit. Code that was
 * compiled without -mhard-float calls these, and so do operations on vectors. */
#include "arithmetic/binary.h"

float __addsf3(float a, float b) { return a + b; }
float __subsf3(float a, float b) { return a - b; }
float __mulsf3(float a, float b) { return a * b; }

int __unordsf2(float a, float b) { return __builtin_isunordered(a, b); }
int __lesf2(float a, float b) { return !(a <= b) - (a < b); }
int __gesf2(float a, float b) { return (a > b) - !(a >= b); }
ALIAS(__eqsf2, __lesf2);
ALIAS(__nesf2, __lesf2);
ALIAS(__ltsf2, __lesf2);
ALIAS(__gtsf2, __gesf2);

float __floatsisf(int32_t n) { return n; }
float __floatunsisf(uint32_t n) { return n; }
int32_t __fixsfsi(float x) { return x; }
uint32_t __fixunssfsi(float x) { return x; }
