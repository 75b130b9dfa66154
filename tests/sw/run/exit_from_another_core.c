// Any core may end the run, and what the others printed just before still appears.
// engines: model rtl check
// run: --system line-3
// stdout: from the far end
// status: 7
#include <stdio.h>
#include <stdlib.h>
#include <weft.h>

int main(void) {
  if (weft_core_index() == 2) puts("from the far end");
  weft_barrier();
  if (weft_core_index() == 1) exit(7);
  for (;;) __asm__ volatile("");
}
