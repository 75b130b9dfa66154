// Coroutines move sp between stacks of every kind, and none of that is an overflow.
// cc: -O0
// cc: -O2
// engines: model rtl
// stdout: 15 15
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <weft.h>
#include <xcore/parallel.h>

// Calls a function with sp at `top`.
int call_on(void* top, int (*function)(int), int argument);
__asm__(
    ".text; .align 2; .type call_on, @function\n"
    "call_on: entsp 2; stw r4, sp[1]; ldaw r4, sp[0]; set sp, r0; mov r0, r2; bla r1\n"
    "set sp, r4; ldw r4, sp[1]; retsp 2; .size call_on, . - call_on");
WEFT_STACK_WORDS(call_on, 2);

enum { WORDS = 64 };
static uint32_t declared[WORDS], plain[WORDS];
static uint32_t* heap;
static int results[2];

static int work(int value) {
  volatile int frame[value + 8];
  return frame[0] = value;
}

static __attribute__((noinline)) void leave(jmp_buf target) {
  volatile int frame[20] = {1};
  longjmp(target, frame[0]);
}

static void tour(void* result) {
  uint32_t local[WORDS];
  jmp_buf target;
  if (!setjmp(target)) leave(target);
  *(int*)result = call_on(stack_base(declared, WORDS), work, 1) +
                  call_on(&plain[WORDS - 1], work, 2) + call_on(&heap[WORDS - 1], work, 4) +
                  call_on(stack_base(local, WORDS), work, 8);
}

static void idle(void* unused) {}

int main(void) {
  heap = malloc(WORDS * sizeof *heap);
  PAR_FUNCS(PFUNC(idle, 0), PFUNC(tour, &results[0]));
  tour(&results[1]);  // over the place where the job's stack was
  printf("%d %d\n", results[0], results[1]);
}
