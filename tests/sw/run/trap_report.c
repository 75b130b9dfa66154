// An unhandled trap names its cause, thread, function, line and callers.
// cc: -O1 -g
// engines: model rtl check
// stdout: before
// status: 121
// stderr: unhandled trap LOAD_STORE on core 0 thread 0: address 0x00000002
// stderr: at poke+
// stderr: trap_report.c:15)
// stderr: from outer+
// stderr: from main+
#include <stdio.h>

int* volatile target = (int*)2;

__attribute__((noinline)) void poke(void) { *target = 1; }

__attribute__((noinline)) void outer(void) {
  puts("before");
  poke();
  puts("after");
}

int main(void) { outer(); }
