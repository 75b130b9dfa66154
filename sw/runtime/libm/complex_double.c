typedef double real;
#define NAME(function) function
#define LIMIT(name) DBL_##name
#define DIVIDE __divdc3
#include "libm/complex_functions.h"
