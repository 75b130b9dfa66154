// Division: the extended Euclidean algorithm on random pairs.
enum { PAIRS = 250 };

struct work {
  struct pair {
    int a, b, gcd, x, y;
  } pairs[PAIRS];
};

#include "bench.h"

// Finds x and y such that a x + b y = gcd(a, b).
static void euclid(struct pair* pair) {
  int r = pair->a, next_r = pair->b, x = 1, next_x = 0, y = 0, next_y = 1;
  while (next_r != 0) {
    const int quotient = r / next_r;
    const int new_r = r - quotient * next_r, new_x = x - quotient * next_x,
              new_y = y - quotient * next_y;
    r = next_r, x = next_x, y = next_y;
    next_r = new_r, next_x = new_x, next_y = new_y;
  }
  pair->gcd = r, pair->x = x, pair->y = y;
}

static void prepare(struct work* work, unsigned copy) {
  uint32_t state = copy;
  for (int i = 0; i < PAIRS; i++) {
    work->pairs[i].a = next_random(&state) + 1;
    work->pairs[i].b = next_random(&state) + 1;
  }
}

static void run(struct work* work) {
  for (int i = 0; i < PAIRS; i++) euclid(&work->pairs[i]);
}

static bool check(const struct work* work) {
  for (const struct pair* p = work->pairs; p < work->pairs + PAIRS; p++) {
    if (p->gcd <= 0 || p->a % p->gcd || p->b % p->gcd) return false;
    if ((long long)p->a * p->x + (long long)p->b * p->y != p->gcd) return false;
  }
  return true;
}
