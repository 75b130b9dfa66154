// Any core may read. One that has read to the end still prints, and so do the others.
// run: --system pair-5w
// stdin: 21
// stdout: 42
// stdout: done
#include <stdio.h>
#include <stdlib.h>
#include <weft.h>

int main(void) {
  char line[16];
  while (weft_core_index() == 1 && fgets(line, sizeof line, stdin)) printf("%d\n", 2 * atoi(line));
  weft_barrier();
  if (weft_core_index() == 0) puts("done");
}
