// A chain of operations, of which each needs the result of the one before.
enum { TURNS = 100, STEPS = 8 };

struct work {
  float x, factor, addend;
};

#include "../bench.h"

static void prepare(struct work* work, unsigned copy) { *work = (struct work){copy, 0.5f, 3}; }

static void run(struct work* work) {
  float x = work->x;
  for (int turn = 0; turn < TURNS; turn++) {
#pragma unroll
    for (int step = 0; step < STEPS; step++) x = x * work->factor + work->addend;
  }
  work->x = x;
}

// It closes in on the number that the step leaves as it is.
static bool check(const struct work* work) { return __builtin_fabsf(work->x - 6) < 1e-5f; }
