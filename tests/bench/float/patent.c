// The example programs of JP5573038B2, for patent_example.py. -DFIGURE is 7 or 10, and each of
// THREADS burst threads runs the program once.
#include <weft.h>
#include <xcore/hwtimer.h>
#include <xcore/parallel.h>

#if FIGURE == 7
// The sum needs the product at once.
#define PROGRAM "mov r2, r0; fmul r1, r2, r3; fadd r4, r1, r2; fsub r5, r2, r3"
#else
// Independent instructions fill the product's delay.
#define PROGRAM                                                                          \
  "fmul r1, r2, r3; fadd r4, r2, r3; fsub r5, r2, r3; fadd r6, r2, r2; fsub r7, r3, r2;" \
  "fadd r8, r3, r3; fadd r9, r1, r2"
#endif

enum { STACK_WORDS = 64, TICKS_TO_START = 2000 };

// The timers wake all threads together. They then give way to each other a few times, which leaves
// them in step and with their next instructions fetched, as the patent's threads are. The
// example starts on a word, so that each 4-byte instruction of figure 10 comes in one fetch.
static void run(void* start) {
  const hwtimer_t timer = hwtimer_alloc();
  weft_become_burst();
  hwtimer_set_trigger_time(timer, (uintptr_t)start);
  __asm__ volatile(
      ".align 4; in r0, res[%0]; .rept 7; .flag on; not r0, r0; .endr\n"
      "example: " PROGRAM
      "\n"
      "example_end: .rept 8; .flag on; not r0, r0; .endr" ::"r"(timer)
      : "r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r9");
}

int main(void) {
  static uint32_t stacks[THREADS][STACK_WORDS];
  void (*volatile const program)(void*) = run;  // The labels allow only one copy.
  void* const start = (void*)(hwtimer_get_time(hwtimer_alloc()) + TICKS_TO_START);
  const threadgroup_t group = thread_group_alloc();
  for (int i = 1; i < THREADS; i++) {
    thread_group_add(group, program, start, stack_base(stacks[i], STACK_WORDS));
  }
  thread_group_start(group);
  program(start);
  thread_group_wait_and_free(group);
}
