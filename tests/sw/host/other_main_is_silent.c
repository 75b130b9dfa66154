// A `main` that can still return is waited for, whether it computes or sleeps on a timer.
// cc: -O2
// cc: -O0
// cc: -O2 -DSLEEPS
// cc: -O2 -DEXITS
// engines: model
// run: --system line-3
// status: 3
// stats: /cycles > 5000000
#include "streams.h"

int main(void) {
  while (weft_core_index() == 1) __asm__ volatile("");
  if (!is_last_core()) return 0;
#ifdef SLEEPS
  delay_milliseconds(100);
#else
  for (unsigned i = 0; i < 2000000; i++) __asm__ volatile("" ::"r"(i));
#endif
#ifdef EXITS
  exit(3);
#endif
  return 3;
}
