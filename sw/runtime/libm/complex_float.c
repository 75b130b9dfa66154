typedef float real;
#define NAME(function) function##f
#define LIMIT(name) FLT_##name
#define DIVIDE __divsc3
#include "libm/complex_functions.h"
