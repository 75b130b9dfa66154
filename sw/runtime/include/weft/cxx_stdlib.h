// The overloads that C++ adds to <stdlib.h>. Without them, abs(-1.5) would quietly be 1.
#pragma once

#include <stdlib.h>

inline long abs(long __x) { return __x < 0 ? -__x : __x; }
inline long long abs(long long __x) { return __x < 0 ? -__x : __x; }
inline float abs(float __x) { return __builtin_fabsf(__x); }
inline double abs(double __x) { return __builtin_fabs(__x); }
