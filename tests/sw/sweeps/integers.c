// The helpers that the compiler calls for 64-bit integers, and the library's integer functions.
#include "sweep.h"

static uint64_t a, b;

static uint64_t any_size(void) {
  uint64_t n = patterned_bits();
  n >>= below(64);
  return below(4) ? n : -n;
}

static void draw(void) {
  a = any_size();
  do b = any_size();
  while (b == 0 || (a == 1ull << 63 && b == UINT64_MAX));
  if (below(4) == 0 && b != UINT64_MAX) a = a / b * b - below(2);  // at the step of a quotient
  DESCRIBE("%#llx, %#llx", (long long)a, (long long)b);
}

#define SAME(expression) CASES(#expression, 4000) draw(), expect_integer(expression)

int main(void) {
  SAME(a / b);
  SAME(a % b);
  SAME((int64_t)a / (int64_t)b);
  SAME((int64_t)a % (int64_t)b);
  SAME(lldiv(a, b).quot ^ lldiv(a, b).rem);
  SAME(a * b);
  SAME(a << b % 64);
  SAME(a >> b % 64);
  SAME((int64_t)a >> b % 64);
  SAME(__builtin_mul_overflow(a, b, &(uint64_t){0}));
  SAME(__builtin_mul_overflow((int64_t)a, (int64_t)b, &(int64_t){0}));
  SAME(__builtin_mul_overflow((int32_t)a, (int32_t)b, &(int32_t){0}));
  SAME(__builtin_clzll(b) | __builtin_ctzll(b) << 8 | __builtin_popcountll(a) << 16);
  SAME(__builtin_parityll(a) | ffsll(a) << 8 | ffs(a) << 16);
  return finish();
}
