// Each form of operation that -mhard-float rewrites, against the same in double, which it leaves to
// software. A sum or product of two floats in double, rounded to float, is rounded right.
// cc: -mhard-float -O0
// cc: -mhard-float -O2 -g
// cc: -mhard-float -Os -flto
// run: --system ../../../tb/regress/systems/float.toml
// engines: model
// stdout: done
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "../runtime/check.h"

#ifndef __weft_hard_float__
#error "the option must define its macro"
#endif

typedef float pair __attribute__((vector_size(8)));
typedef int pair_of_words __attribute__((vector_size(8)));

// The compiler cannot see through this, and so cannot go back to float.
static double wide(float x) {
  volatile double hidden = x;
  return hidden;
}

static bool same(float x, float y) { return memcmp(&x, &y, sizeof x) == 0; }

static float contracted(float x, float y, float z) {
#pragma STDC FP_CONTRACT ON
  return x * y + z;
}

static void check_arithmetic(float x, float y) {
  const double a = wide(x), b = wide(y), product = wide(a * b);
  CHECK(same(x + y, a + b) && same(x - y, a - b) && same(x * y, a * b) && same(x / y, a / b));
  CHECK(same(x * y + y, product + b) && same(contracted(x, y, -x), product - a));
  CHECK(same(-x + 1, 1 - a) && same(fabsf(x) + 1, fabs(a) + 1));
  const pair sum = (pair){x, y} * (pair){y, y} + 1;
  CHECK(same(sum[0], product + 1) && same(sum[1], wide(b * b) + 1));
}

// As a value, as its opposite, as a branch and as a choice.
#define COMPARE(test)                                     \
  CHECK((test(x, y)) == (test(a, b)));                    \
  CHECK((test(x, y) ? 5 : 9) == (!(test(a, b)) ? 9 : 5)); \
  CHECK(same(!(test(x, y)) ? x : y, test(a, b) ? y : x))
#define EQUAL(x, y) x == y
#define LESS(x, y) x < y
#define AT_LEAST(x, y) x >= y

static void check_comparisons(float x, float y) {
  const double a = wide(x), b = wide(y);
  COMPARE(EQUAL);
  COMPARE(LESS);
  COMPARE(AT_LEAST);
  COMPARE(islessequal);
  COMPARE(isgreater);
  COMPARE(islessgreater);
  COMPARE(isunordered);
  const pair_of_words less = (pair){x, y} < (pair){y, x};
  CHECK(less[0] == -(a < b) && less[1] == -(b < a));
}

#define TO_INTEGER(type, below, above) CHECK(!(a > below && a < above) || (type)x == (type)a)
#define FROM_INTEGER(type) CHECK(same((type)n, (volatile double){(type)n}))

static void check_conversions(float x, uint32_t word) {
  const double a = wide(x);
  TO_INTEGER(int8_t, -129, 128);
  TO_INTEGER(uint8_t, -1, 256);
  TO_INTEGER(int16_t, -32769, 32768);
  TO_INTEGER(uint16_t, -1, 65536);
  TO_INTEGER(int32_t, -0x1p31 - 1, 0x1p31);
  TO_INTEGER(uint32_t, -1, 0x1p32);
  TO_INTEGER(int64_t, -0x1p63, 0x1p63);
  CHECK((bool)x == (a != 0));
  const int64_t n = (int32_t)word * 1001LL;
  FROM_INTEGER(bool);
  FROM_INTEGER(int8_t);
  FROM_INTEGER(uint8_t);
  FROM_INTEGER(int16_t);
  FROM_INTEGER(uint16_t);
  FROM_INTEGER(int32_t);
  FROM_INTEGER(uint32_t);
  FROM_INTEGER(int64_t);
}

int main(void) {
  static const volatile float values[] = {0,    -0.0f,  1,      -1.1f, 200.7f,   -100.9f, 40000.5f,
                                          3e9f, -1e12f, 1e-40f, 3e38f, INFINITY, NAN};
  enum { COUNT = sizeof values / sizeof *values };
  for (unsigned i = 0; i < COUNT * COUNT; i++) {
    check_arithmetic(values[i / COUNT], values[i % COUNT]);
    check_comparisons(values[i / COUNT], values[i % COUNT]);
    check_conversions(values[i % COUNT], i * 0x9e3779b9);
  }
  // Rounded once, this would be 2^-46.
  const float known = 1 + 0x1p-23f;
  float copy = known;
  CHECK(copy * known - (1 + 0x1p-22f) == 0);
  // An address is a constant that only the linker knows.
  const volatile uintptr_t address = (uintptr_t)values;
  CHECK(same((uintptr_t)values, address));
  puts("done");
}
