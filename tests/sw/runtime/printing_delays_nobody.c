// A timed thread that allocates takes the same time while its neighbour prints.
// engines: check
// stdout: ........................................
// stdout: 0
#include <stdio.h>
#include <stdlib.h>
#include <xcore/hwtimer.h>
#include <xcore/parallel.h>

static void measure(void* result) {
  const uint32_t start = get_reference_time();
  for (int i = 0; i < 4; i++) {
    void* volatile block = malloc(16);
    free(block);
  }
  *(uint32_t*)result = get_reference_time() - start;
}

static void print(void* count) {
  if (count) printf("%.*s\n", (int)count, "........................................");
}

int main(void) {
  uint32_t alone, beside;
  measure(&alone);  // the first call grows the heap
  PAR_FUNCS(PFUNC(print, 0), PFUNC(measure, &alone));
  PAR_FUNCS(PFUNC(print, 40), PFUNC(measure, &beside));
  printf("%d\n", abs((int)(beside - alone)) / 2);  // a tick is two cycles, so one is rounding
}
