// What is a macro in <math.h> is a function in <cmath>.
#pragma once

#include <cstdlib>

#undef isfinite
#undef isinf
#undef isnan
#undef isnormal
#undef signbit

#define __WEFT_CLASSIFIER(name)          \
  namespace std {                        \
  template <typename __Number>           \
  bool name(__Number __x) {              \
    return __builtin_##name(__x + 0.0f); \
  }                                      \
  }                                      \
  using std::name

__WEFT_CLASSIFIER(isfinite);
__WEFT_CLASSIFIER(isinf);
__WEFT_CLASSIFIER(isnan);
__WEFT_CLASSIFIER(isnormal);
__WEFT_CLASSIFIER(signbit);
