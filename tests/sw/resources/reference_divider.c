// The reference divider slows the timers, and a clock block that runs from the reference clock.
// status: 0
#include <xcore/hwtimer.h>
#include <xcore/port.h>

#include <weft.h>
#include <xs1.h>
#include "expect.h"

/* 100 instructions of a timed thread take 700 cycles. */
static unsigned ticks_in_700_cycles(hwtimer_t timer) {
  unsigned before, after;
  asm volatile("in %0, res[%2]\n.rept 99\nnop\n.endr\nin %1, res[%2]"
               : "=&r"(before), "=r"(after)
               : "r"(timer));
  return after - before;
}

int main(void) {
  const hwtimer_t timer = hwtimer_alloc();
  weft_become_timed();
  port_enable(XS1_PORT_1A);
  static const unsigned kDividers[] = {0, 4, 1, 6, 0};
  for (unsigned i = 0; i < sizeof kDividers / sizeof *kDividers; i++) {
    unsigned value = 0;
    write_sswitch_reg(get_local_tile_id(), WEFT_SWITCH_REF_DIVIDER, 0x10000 | kDividers[i]);
    read_sswitch_reg(get_local_tile_id(), WEFT_SWITCH_REF_DIVIDER, &value);
    EXPECT(value, kDividers[i]);
    EXPECT(ticks_in_700_cycles(timer), 350 / (kDividers[i] + 1));

    port_in(XS1_PORT_1A);
    const unsigned start = hwtimer_get_time(timer);
    port_in_at_time(XS1_PORT_1A, port_get_trigger_time(XS1_PORT_1A) + 1000);
    const unsigned waited = hwtimer_get_time(timer) - start;
    EXPECT(waited > 980 && waited < 1040, 1);
  }
  return failures;
}
