// The source of version1.elf, which has a start block of version 1. That file was linked once, by
// `weft cc -Os` of the first release, and must never be built again.
#include <print.h>
#include <stdio.h>
#include <weft.h>

int main(int argc, char** argv) {
  if (weft_core_index() == 1) printintln(argc + getchar() - '0');
  weft_barrier();
  if (weft_core_index() == 1) return 0;
  printstr("a line that is longer than one message, so that it reaches the host in two\n");
  if (getchar() == 't') __builtin_trap();
  return 6 + argv[0][0];
}
