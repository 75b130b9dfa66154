// Some versions of clang give neighbouring char and short variables one address on this target.
// cc: -O0
// cc: -O2
// cc: -Os
// engines: model
// stdout: 1 2 3 4
#include <stdio.h>

__attribute__((noinline)) static void fill(volatile char* a, volatile char* b, volatile short* c,
                                           volatile short* d) {
  *a = 1;
  *b = 2;
  *c = 3;
  *d = 4;
}

int main(void) {
  char a, b;
  short c, d;
  fill(&a, &b, &c, &d);
  printf("%d %d %d %d\n", a, b, c, d);
}
