// The stack of main meets the heap. One large frame would step over any guard word.
// cc: -DRECURSE
// cc: -DLARGE_FRAME
// cc: -DALLOCA=30000 -O0
// cc: -DALLOCA=0x7fff0000
// engines: model rtl
// status: 121
// stdout: before
// stderr: weft: stack overflow on core 0 thread 0: its stack has run into the data and the heap
// stderr: at overflow
// stderr: from main
#include <stdio.h>
#include <unistd.h>
#include <weft.h>

// With the truth, the heap would leave room.
WEFT_STACK_WORDS(overflow, 10);

__attribute__((noinline)) int overflow(int depth) {
#if defined RECURSE
  volatile char frame[4000];
  if (depth) frame[1] = overflow(depth - 1);
#elif defined LARGE_FRAME
  volatile char frame[30000];
#else
  volatile int size = ALLOCA;
  volatile char frame[size];
#endif
  frame[depth] = 1;
  return frame[depth];
}

int main(void) {
  puts("before");
  if (sbrk(40000) == (void*)-1) return 1;
  volatile int depth = 7;
  overflow(depth);
  puts("after");
}
