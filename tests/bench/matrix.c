// The product of two integer matrices.
enum { N = 20, PASSES = 2 };

typedef unsigned matrix_t[N][N];

struct work {
  matrix_t a, b, product;
};

#include "bench.h"

static void multiply_add(matrix_t result, const matrix_t a, const matrix_t b) {
  for (int i = 0; i < N; i++) {
    for (int j = 0; j < N; j++) {
      unsigned sum = 0;
      for (int k = 0; k < N; k++) sum += a[i][k] * b[k][j];
      result[i][j] += sum;
    }
  }
}

static void prepare(struct work* work, unsigned copy) {
  uint32_t state = copy;
  for (int i = 0; i < N; i++) {
    for (int j = 0; j < N; j++) {
      work->a[i][j] = next_random(&state);
      work->b[i][j] = next_random(&state);
    }
  }
}

static void run(struct work* work) {
  for (int pass = 0; pass < PASSES; pass++) multiply_add(work->product, work->a, work->b);
}

static void apply(unsigned* result, const matrix_t matrix, const unsigned* vector) {
  for (int i = 0; i < N; i++) {
    result[i] = 0;
    for (int j = 0; j < N; j++) result[i] += matrix[i][j] * vector[j];
  }
}

// Freivalds' test: (AB)x = A(Bx).
static bool check(const struct work* work) {
  unsigned x[N], bx[N], expected[N], actual[N];
  for (int i = 0; i < N; i++) x[i] = 2 * i + 1;
  apply(bx, work->b, x);
  apply(expected, work->a, bx);
  apply(actual, work->product, x);
  for (int i = 0; i < N; i++) {
    if (actual[i] != PASSES * expected[i]) return false;
  }
  return true;
}
