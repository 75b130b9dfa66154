// With -mno-div every kind of divide runs on a node that has no divider, the library's too. The
// results are checked by multiplying back, and a leaf function shows that registers survive.
// cc: -mno-div
// cc: -mno-div -O0 -g
// run: --system ../run/missing_units.toml
// engines: model
// stdout: -3 -1 1234567890123 55
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <xcore/assert.h>

static const uint32_t kEdges[] = {0, 1, 2, 3, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0x80000001, -2, -1};
enum { EDGES = sizeof kEdges / sizeof *kEdges, ROUNDS = 500 };

static uint32_t any_size(void) {
  static uint32_t state = 1;
  state = state * 1664525 + 1013904223;
  return state >> (state >> 8 & 31);
}

static void check(volatile uint32_t x, volatile uint32_t y, uint32_t upper) {
  if (y == 0) return;
  xassert((uint64_t)(x / y) * y + x % y == x && x % y < y);

  uint32_t quotient, rest;
  upper %= y;
  __asm__("ldivu %0, %1, %2, %3, %4" : "=r"(quotient), "=r"(rest) : "r"(upper), "r"(x), "r"(y));
  xassert((uint64_t)quotient * y + rest == ((uint64_t)upper << 32 | x) && rest < y);

  const volatile int32_t a = x, b = y;
  if (a == INT32_MIN && b == -1) return;
  xassert((int64_t)(a / b) * b + a % b == a && llabs(a % b) < llabs(b));
  xassert(a % b == 0 || (a % b < 0) == (a < 0));
}

__attribute__((noinline)) int leaf(int a, int b, int c, int d) { return a / b + a + b + c * d; }

int main(void) {
  for (unsigned i = 0; i < EDGES * EDGES; i++) check(kEdges[i / EDGES], kEdges[i % EDGES], -i);
  for (unsigned i = 0; i < ROUNDS; i++)
    check(any_size() * (i & 1 ? -1 : 1), any_size(), any_size());
  const volatile int two = 2;
  const volatile long long large = 2469135780246;
  const div_t parts = div(-7, two);
  printf("%d %d %lld %d\n", parts.quot, parts.rem, large / two, leaf(22, two, 4, 5));
}
