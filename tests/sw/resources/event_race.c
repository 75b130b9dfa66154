// An event wakes a thread in whichever cycle it arrives: before, during or after its wait
// instruction. A lost one would leave the thread asleep.
// run: --system wired.toml --max-cycles 400000
// status: 0
#include <xcore/triggerable.h>

#include "expect.h"

enum { SPAN = 64 };

// The pin rises `cycles` after the clock starts, give or take a constant.
static void port_race(unsigned cycles, int by_event) {
  port_enable(XS1_PORT_1A);
  port_enable(XS1_PORT_1B);
  clock_enable(XS1_CLKBLK_1);
  port_set_clock(XS1_PORT_1A, XS1_CLKBLK_1);
  clock_set_source_clk_xcore(XS1_CLKBLK_1);
  clock_set_divide(XS1_CLKBLK_1, 1 + cycles / 2);
  weft_set_delay(XS1_CLKBLK_1, WEFT_SETC_FALL_DELAY, cycles % 2);
  port_out(XS1_PORT_1A, 1);
  port_set_trigger_in_equal(XS1_PORT_1B, 1);
  if (by_event) arm(XS1_PORT_1B);
  clock_start(XS1_CLKBLK_1);
  (void)port_peek(XS1_PORT_1A);
  if (by_event) EXPECT(wait_event(), XS1_PORT_1B);
  EXPECT(port_in(XS1_PORT_1B), 1);
  port_disable(XS1_PORT_1B);
}

static void timer_race(hwtimer_t timer, unsigned ticks) {
  const uint32_t time = get_reference_time() + ticks;
  hwtimer_change_trigger_time(timer, time);
  EXPECT(wait_event(), timer);
  EXPECT((int32_t)(get_reference_time() - time) > 0, 1);
}

static void sweep(void) {
  for (unsigned cycles = 0; cycles < SPAN; ++cycles) {
    port_race(cycles, 1);
    port_race(cycles, 0);
  }
  const hwtimer_t timer = hwtimer_alloc();
  SETC(timer, COND_AFTER);
  arm(timer);
  for (unsigned ticks = 0; ticks < SPAN; ++ticks) timer_race(timer, ticks / 2);
  hwtimer_free(timer);
}

int main(void) {
  sweep();
  weft_become_timed();
  sweep();
  return failures;
}
