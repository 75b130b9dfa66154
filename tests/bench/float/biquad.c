// A biquad low-pass filter, in direct form I or with -DTRANSPOSED in transposed direct form II.
enum { SAMPLES = 200 };

struct biquad {
  float b0, b1, b2, a1, a2;
  float x1, x2, y1, y2;
};

struct work {
  struct biquad filter;
  float input[SAMPLES], output[SAMPLES];
};

#include "../bench.h"

static float step(struct biquad* f, float x) {
#ifdef TRANSPOSED
  const float y = f->b0 * x + f->x1;
  f->x1 = f->b1 * x - f->a1 * y + f->x2;
  f->x2 = f->b2 * x - f->a2 * y;
#else
  const float y = f->b0 * x + f->b1 * f->x1 + f->b2 * f->x2 - f->a1 * f->y1 - f->a2 * f->y2;
  f->x2 = f->x1, f->x1 = x;
  f->y2 = f->y1, f->y1 = y;
#endif
  return y;
}

// Not static, so that the compiler must allow for arguments that overlap.
__attribute__((noinline)) void filter(struct biquad* f, const float* input, float* output, int n) {
  for (int i = 0; i < n; i++) output[i] = step(f, input[i]);
}

// The input is a level, and a tone at half the sample rate.
static void prepare(struct work* work, unsigned copy) {
  work->filter = (struct biquad){0.0674553f, 0.1349105f, 0.0674553f, -1.1429805f, 0.4128016f};
  for (int i = 0; i < SAMPLES; i++) work->input[i] = 3 + (i % 2 ? 1.0f : -1.0f) * (copy + 1);
}

static void run(struct work* work) { filter(&work->filter, work->input, work->output, SAMPLES); }

// The filter passes the level, and stops the tone.
static bool check(const struct work* work) {
  return __builtin_fabsf(work->output[SAMPLES - 1] - 3) < 1e-4f;
}
