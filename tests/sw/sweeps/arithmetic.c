// The helpers that the compiler calls for floating point give IEEE 754's bits.
// builds: FLOAT DOUBLE
#include "reals.h"

#define ARITHMETIC(expression)                                          \
  CASES(#expression, 4 * OPERAND_CASES) {                               \
    draw_operands(i);                                                   \
    if (isnan(x)) x = from_bits(bits_of(INFINITY) | random_bits() | 1); \
    expect_arithmetic(expression);                                      \
  }

// C leaves a number out of range undefined. Weft gives the nearer end, and 0 for a NaN.
#ifdef __xcore__
#define CONVERTED(type, least, most) (type) x
#else
#define CONVERTED(type, least, most) \
  (isnan(x) ? 0 : x <= (long double)least ? least : x >= (long double)most ? most : (type)x)
#endif

#define INTEGERS(type, least, most)                                   \
  OPERANDS("to " #type) expect_integer(CONVERTED(type, least, most)); \
  CASES("from " #type, 3000) {                                        \
    uint64_t n = patterned_bits();                                    \
    n >>= below(64);                                                  \
    if (below(2)) n = -n;                                             \
    DESCRIBE("%#llx", (long long)n);                                  \
    expect_real((type)n);                                             \
  }

int main(void) {
  ARITHMETIC(x + y)
  ARITHMETIC(x - y)
  ARITHMETIC(x * y)
  ARITHMETIC(x / y)
  ARITHMETIC(x * y / y)  // exact quotients, and nearly exact ones
  OPERANDS("comparisons") {
    static volatile real a, b;  // or one call would serve several comparisons
    a = x, b = y;
    expect_small((a == b) | (a != b) << 1 | (a < b) << 2 | (a <= b) << 3 | (a > b) << 4 |
                 (a >= b) << 5 | isunordered(a, b) << 6);
  }
  INTEGERS(int32_t, INT32_MIN, INT32_MAX)
  INTEGERS(uint32_t, 0, UINT32_MAX)
  INTEGERS(int64_t, INT64_MIN, INT64_MAX)
  INTEGERS(uint64_t, 0, UINT64_MAX)
#ifdef FLOAT
  OPERANDS("to double") {
    const double wide = x;
    expect_bytes(ON_HOST(isnan(x) ? &(double){NAN} :) & wide, sizeof wide);
  }
#else
  CASES("to float", 3 * OPERAND_CASES) {
    draw_operands(i);
    if (i % 2) x = around(1, FLT_MAX_EXP + FLT_MANT_DIG);
    DESCRIBE("%a", x);
    const float narrow = x;
    expect_bytes(ON_HOST(isnan(x) ? &(float){NAN} :) & narrow, sizeof narrow);
  }
#endif
  return finish();
}
