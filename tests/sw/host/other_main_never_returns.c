// A `main` with no way out of its loop is not waited for, and nor is one that goes in circles.
// cc: -O2
// cc: -O0
// cc: -O2 -DPOLLS
// engines: model
// run: --system pair-5w --quiet
// status: 0
// stderr: `main` was still running on core 1
// stats: /cycles < 5000000
#include "streams.h"

volatile unsigned count;

__attribute__((noinline)) static void serve(void) {
#ifdef POLLS
  while (count == 0) continue;
#else
  for (;;) count++;
#endif
}

int main(void) {
  if (is_last_core()) serve();
}
