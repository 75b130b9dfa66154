// One thread waits for a clock block to stop, while another sets its divider. That traps up to and
// including the cycle in which the block stops, and lock step sees which cycle that is.
// status: 0
#include <xcore/clock.h>
#include <xcore/parallel.h>

#include "expect.h"

enum { ROUNDS = 40, TICKS_A_ROUND = 500, FIRST_DIVIDE = 40, SETTING_TICKS = 52 };

static uint32_t start;

// It asks while the block is high, and in each round that falls a cycle later.
DECLARE_JOB(stop, (void));
void stop(void) {
  const hwtimer_t timer = hwtimer_alloc();
  for (unsigned round = 0; round < ROUNDS; ++round) {
    hwtimer_wait_until(timer, start + round * TICKS_A_ROUND - 100);
    clock_set_divide(XS1_CLKBLK_1, FIRST_DIVIDE + round / 2);
    weft_set_delay(XS1_CLKBLK_1, WEFT_SETC_FALL_DELAY, round % 2);
    hwtimer_wait_until(timer, start + round * TICKS_A_ROUND);
    clock_start(XS1_CLKBLK_1);
    __asm__ volatile("nop; nop; nop; nop; nop; nop; nop; nop");
    clock_stop(XS1_CLKBLK_1);
  }
}

DECLARE_JOB(set_divider, (void));
void set_divider(void) {
  const hwtimer_t timer = hwtimer_alloc();
  unsigned traps = 0;
  catch_traps();
  for (unsigned round = 0; round < ROUNDS; ++round) {
    trap_type = 0;
    hwtimer_wait_until(timer, start + round * TICKS_A_ROUND + SETTING_TICKS);
    clock_set_divide(XS1_CLKBLK_1, 1);
    traps += trap_type != 0;
  }
  EXPECT(traps > 0 && traps < ROUNDS, 1);
}

int main(void) {
  weft_become_timed();
  clock_enable(XS1_CLKBLK_1);
  clock_set_source_clk_xcore(XS1_CLKBLK_1);
  start = get_reference_time() + 1000;
  PAR_JOBS(PJOB(stop, ()), PJOB(set_divider, ()));
  return failures;
}
