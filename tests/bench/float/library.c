// Calls of sinf, cosf, expf and logf.
#include <math.h>

enum { POINTS = 10 };

struct work {
  float x[POINTS], result[POINTS];
};

#include "../bench.h"

static void prepare(struct work* work, unsigned copy) {
  uint32_t state = copy;
  for (int i = 0; i < POINTS; i++) work->x[i] = 1 + next_random(&state) * 0x1p-22f;
}

static void run(struct work* work) {
  for (int i = 0; i < POINTS; i++) {
    const float x = work->x[i], sine = sinf(x), cosine = cosf(x);
    work->result[i] = (sine * sine + cosine * cosine) * logf(expf(x));
  }
}

static bool check(const struct work* work) {
  for (int i = 0; i < POINTS; i++) {
    if (!(fabsf(work->result[i] - work->x[i]) < 1e-5f)) return false;
  }
  return true;
}
