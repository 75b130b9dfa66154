// The recursion runs into the data but returns, so only the guard word can tell.
// engines: model
// status: 121
// stderr: stack overflow
#include <stdio.h>

static volatile char data[30000];

static __attribute__((noinline)) int descend(int depth) {
  volatile int frame[50];
  for (int i = 0; i < 50; i++) frame[i] = depth;
  return depth ? descend(depth - 1) + frame[7] : data[0];
}

int main(void) { printf("%d\n", descend(200)); }
