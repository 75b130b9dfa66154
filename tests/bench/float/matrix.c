// The product of two matrices.
enum { SIZE = 9 };

struct work {
  float a[SIZE][SIZE], b[SIZE][SIZE], product[SIZE][SIZE];
};

#include "../bench.h"

// Small whole numbers, so that every sum is exact.
static void prepare(struct work* work, unsigned copy) {
  uint32_t state = copy;
  for (int i = 0; i < SIZE * SIZE; i++) {
    work->a[i / SIZE][i % SIZE] = next_random(&state) % 32;
    work->b[i / SIZE][i % SIZE] = next_random(&state) % 32;
  }
}

static void run(struct work* work) {
  for (int row = 0; row < SIZE; row++) {
    for (int column = 0; column < SIZE; column++) {
      float sum = 0;
      for (int k = 0; k < SIZE; k++) sum += work->a[row][k] * work->b[k][column];
      work->product[row][column] = sum;
    }
  }
}

// The sum of the product's elements follows from the sums of a's columns and b's rows.
static bool check(const struct work* work) {
  int expected = 0, total = 0;
  for (int k = 0; k < SIZE; k++) {
    int column = 0, row = 0;
    for (int i = 0; i < SIZE; i++) {
      column += (int)work->a[i][k];
      row += (int)work->b[k][i];
      total += (int)work->product[k][i];
    }
    expected += column * row;
  }
  return total == expected && total != 0;
}
