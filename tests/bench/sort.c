// Quicksort of random integers, with insertion sort for short runs.
enum { COUNT = 900, SHORT_RUN = 8 };

struct work {
  int values[COUNT];
  unsigned sum;
};

#include "bench.h"

static void insertion_sort(int* values, int count) {
  for (int i = 1; i < count; i++) {
    const int value = values[i];
    int j = i;
    for (; j > 0 && values[j - 1] > value; j--) values[j] = values[j - 1];
    values[j] = value;
  }
}

static void quicksort(int* values, int count) {
  while (count > SHORT_RUN) {
    const int pivot = values[count / 2];
    int low = 0, high = count - 1;
    while (low <= high) {
      while (values[low] < pivot) low++;
      while (values[high] > pivot) high--;
      if (low > high) break;
      const int swapped = values[low];
      values[low++] = values[high];
      values[high--] = swapped;
    }
    quicksort(values, high + 1);
    values += low;
    count -= low;
  }
  insertion_sort(values, count);
}

static void prepare(struct work* work, unsigned copy) {
  uint32_t state = copy;
  for (int i = 0; i < COUNT; i++) work->sum += work->values[i] = next_random(&state);
}

static void run(struct work* work) { quicksort(work->values, COUNT); }

static bool check(const struct work* work) {
  unsigned sum = work->values[0];
  for (int i = 1; i < COUNT; i++) {
    if (work->values[i - 1] > work->values[i]) return false;
    sum += work->values[i];
  }
  return sum == work->sum;
}
