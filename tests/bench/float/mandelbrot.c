// A line through the Mandelbrot set: short chains of operations, a comparison and a branch.
enum { POINTS = 24, MOST_STEPS = 16 };

struct work {
  float imaginary;
  int steps[POINTS];
};

#include "../bench.h"

static void prepare(struct work* work, unsigned copy) { work->imaginary = copy * 0.01f; }

static void run(struct work* work) {
  for (int point = 0; point < POINTS; point++) {
    const float real = point * 0.125f - 1.5f;
    float x = 0, y = 0;
    int steps = 0;
    for (; steps < MOST_STEPS && x * x + y * y <= 4; steps++) {
      const float next_x = x * x - y * y + real;
      y = 2 * x * y + work->imaginary;
      x = next_x;
    }
    work->steps[point] = steps;
  }
}

// The point at 0 is inside, and the one at 1.375 is outside after two steps.
static bool check(const struct work* work) {
  return work->steps[12] == MOST_STEPS && work->steps[POINTS - 1] == 2;
}
