// Designs a low-pass filter, and measures how much it lets through of three tones.
// Compile it with and without -mhard-float: only the time changes.
#include <math.h>
#include <stdio.h>
#include <weft.h>
#include <xcore/hwtimer.h>

enum { SAMPLE_HZ = 48000, CUTOFF_HZ = 2000, SAMPLES = 192 };

struct biquad {
  float b0, b1, b2, a1, a2;  // the coefficients
  float x1, x2, y1, y2;      // the last two inputs and outputs
};

static float radians_a_sample(int hz) { return 2 * (float)M_PI * hz / SAMPLE_HZ; }

// A Butterworth filter of the second order, by the bilinear transform.
static struct biquad low_pass(int cutoff_hz) {
  const float k = tanf(radians_a_sample(cutoff_hz) / 2), damping = (float)M_SQRT2 * k;
  const float scale = 1 / (1 + damping + k * k), b0 = k * k * scale;
  return (struct biquad){b0, 2 * b0, b0, 2 * (k * k - 1) * scale, (1 - damping + k * k) * scale};
}

static void filter(struct biquad* f, float* samples, int count) {
  for (int i = 0; i < count; i++) {
    const float x = samples[i];
    const float y = f->b0 * x + f->b1 * f->x1 + f->b2 * f->x2 - f->a1 * f->y1 - f->a2 * f->y2;
    f->x2 = f->x1, f->x1 = x;
    f->y2 = f->y1, f->y1 = y;
    samples[i] = y;
  }
}

// That of a sine wave, from the second half of the samples, by which the filter has settled.
static float amplitude(const float* samples, int count) {
  float energy = 0;
  for (int i = count / 2; i < count; i++) energy += samples[i] * samples[i];
  return sqrtf(4 * energy / count);
}

int main(void) {
  static float samples[SAMPLES];
  const hwtimer_t timer = hwtimer_alloc();
  uint32_t ticks = 0;
  for (int hz = CUTOFF_HZ / 4; hz <= CUTOFF_HZ * 4; hz *= 4) {
    for (int i = 0; i < SAMPLES; i++) samples[i] = sinf(radians_a_sample(hz) * i);
    struct biquad state = low_pass(CUTOFF_HZ);
    const uint32_t start = hwtimer_get_time(timer);
    filter(&state, samples, SAMPLES);
    ticks = hwtimer_get_time(timer) - start;
    printf("%4d Hz: %5.1f dB\n", hz, 20 * log10f(amplitude(samples, SAMPLES)));
  }
  fprintf(stderr, "%u timer ticks a sample\n", (unsigned)(ticks / SAMPLES));
}
