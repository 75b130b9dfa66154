// The other usual form of the biquad.
#define TRANSPOSED
#include "biquad.c"
