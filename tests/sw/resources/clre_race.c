// CLRE leaves alone a source that another thread has just taken over, however soon before.
// cc: -O2
// status: 0
#include <xcore/parallel.h>

#include "expect.h"

enum { SPAN = 8, SETTLING_TICKS = 1000 };

// Waits for the time, and runs the instruction in its very next slot.
#define AT(timer, time, instruction, source)                          \
  __asm__ volatile("setd res[%0], %1\n in r11, res[%0]\n" instruction \
                   :                                                  \
                   : "r"(timer), "r"(time), "r"(source)               \
                   : "r11", "memory")

static hwtimer_t source;  // It has no condition, and so is always ready.

DECLARE_JOB(contend, (hwtimer_t, uint32_t, int));
void contend(hwtimer_t timer, uint32_t time, int clears) {
  weft_become_timed();
  SETC(timer, COND_AFTER);
  if (clears) {
    arm(source);
    AT(timer, time, "clre", source);
  } else {
    AT(timer, time, "eeu res[%2]", source);
    EXPECT(poll_event(), source);
    __WEFT_ACT("edu", source);
  }
}

int main(void) {
  const hwtimer_t first = hwtimer_alloc(), second = hwtimer_alloc();
  source = hwtimer_alloc();
  // Threads that wake together issue one after the other, so each takes each part.
  for (unsigned step = 0; step < 2 * SPAN; ++step) {
    const uint32_t time = get_reference_time() + SETTLING_TICKS;
    const int first_clears = step % 2;
    PAR_JOBS(PJOB(contend, (first, time + SPAN / 2, first_clears)),
             PJOB(contend, (second, time + step / 2, !first_clears)));
  }
  return failures;
}
