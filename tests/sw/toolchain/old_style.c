// Faults that much embedded C has, and that are warnings here although clang makes them errors.
// engines: model
// stdout: 7 3
#include <stdio.h>

static implicit_int = 3;
static int first(int* words) { return words[0]; }

int main(void) {
  int (*pointer)(void*) = first;
  const unsigned address = &implicit_int;
  printf("%d %d\n", undeclared(4), pointer((void*)address));
}

int undeclared(int n) { return n + first((float*)&implicit_int); }
