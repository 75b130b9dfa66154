// A thread goes further than its stack, wherever that stack is.
// cc: -DJOB
// cc: -DJOB -O0
// cc: -DROW
// cc: -DROW_BY_HAND
// cc: -DARRAY_BY_HAND
// cc: -DHEAP
// cc: -DHEAP_BY_HAND
// cc: -DLOCAL_BY_HAND
// engines: model rtl check
// status: 121
// stderr: weft: stack overflow on core 0 thread 2
// stderr: at descend
// stderr: from worker
#include <stdlib.h>
#include <weft.h>
#include <xcore/parallel.h>

enum { WORDS = 40 };
static volatile int depth = 12, done;

__attribute__((noinline)) int descend(int levels) {
  volatile int frame[4] = {levels};
  return levels ? descend(levels - 1) + frame[0] : 0;
}
WEFT_RECURSION_DEPTH(descend, 8);

void worker(void* unused) { done = descend(depth); }

void neighbour(void* unused) {
  volatile int frame[2] = {0};
  while (!done) frame[0]++;
}

int main(void) {
#ifdef JOB
  PAR_FUNCS(PFUNC(neighbour, 0), PFUNC(neighbour, 0), PFUNC(worker, 0));
#else
  static uint32_t rows[4][WORDS], array[WORDS];
  uint32_t local[WORDS];
  run_async(neighbour, 0, &rows[2][WORDS - 1]);
#if defined ROW
  run_async(worker, 0, stack_base(rows[1], WORDS));
#elif defined ROW_BY_HAND
  run_async(worker, 0, &rows[3][WORDS - 1]);
#elif defined ARRAY_BY_HAND
  run_async(worker, 0, &array[WORDS - 1]);
#elif defined HEAP
  uint32_t* const block = malloc(4 * WORDS * sizeof *block);
  run_async(worker, 0, stack_base(block + 3 * WORDS, WORDS));
#elif defined HEAP_BY_HAND
  void* volatile below = malloc(1000);
  run_async(worker, 0, (uint32_t*)malloc(WORDS * sizeof(uint32_t)) + WORDS - 1);
#else
  run_async(worker, 0, &local[WORDS - 1]);
#endif
  while (!done) continue;
#endif
}
