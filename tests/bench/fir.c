// A 32-tap FIR filter on 16-bit samples.
#include <stdint.h>

enum { TAPS = 32, SAMPLES = 440 };

struct work {
  int16_t taps[TAPS];
  int16_t input[SAMPLES + TAPS];
  int32_t output[SAMPLES];
};

#include "bench.h"

static void filter(const int16_t* taps, int tap_count, const int16_t* input, int32_t* output,
                   int count) {
  for (int i = 0; i < count; i++) {
    int32_t sum = 0;
    for (int k = 0; k < tap_count; k++) sum += taps[k] * input[i + k];
    output[i] = sum;
  }
}

// The input is padded with silence, so that every tap meets every sample.
static void prepare(struct work* work, unsigned copy) {
  uint32_t state = copy;
  for (int k = 0; k < TAPS; k++) work->taps[k] = (int16_t)next_random(&state) / 32;
  for (int i = TAPS - 1; i < SAMPLES; i++) work->input[i] = (int16_t)next_random(&state);
}

static void run(struct work* work) { filter(work->taps, TAPS, work->input, work->output, SAMPLES); }

// The sum of a convolution is the product of the sums.
static bool check(const struct work* work) {
  uint32_t taps = 0, input = 0, output = 0;
  for (int k = 0; k < TAPS; k++) taps += work->taps[k];
  for (int i = 0; i < SAMPLES; i++) input += work->input[i], output += work->output[i];
  return output == taps * input && output != 0;
}
