// A node that has used each of its units goes idle again, so that its clock can stop. Core 0 stays
// awake for 40,000 cycles, which the simulator then need not evaluate for core 1.
// run: --system pair-5w
// engines: check
// stdout: ok
// stats: /cycles > 40000
// stats: /evaluated_cycles < 80000
#include <weft/remote.h>
#include <xcore/clock.h>
#include <xcore/hwtimer.h>
#include <xcore/lock.h>
#include <xcore/parallel.h>
#include <xcore/port.h>

#include "fabric.h"

static volatile unsigned word = 7;

// delay_ticks() would give each core a timer for good, and a node with a timer is never skipped.
static void sleep_for(unsigned ticks) {
  const hwtimer_t timer = hwtimer_alloc();
  hwtimer_delay(timer, ticks);
  hwtimer_free(timer);
}

DECLARE_JOB(use_resources, (lock_t));
void use_resources(lock_t lock) {
  lock_acquire(lock);
  clock_enable(XS1_CLKBLK_1);
  clock_set_divide(XS1_CLKBLK_1, 2);
  port_enable(XS1_PORT_1A);
  port_set_clock(XS1_PORT_1A, XS1_CLKBLK_1);
  clock_start(XS1_CLKBLK_1);
  port_out(XS1_PORT_1A, 100 / word);
  port_sync(XS1_PORT_1A);
  port_disable(XS1_PORT_1A);
  clock_disable(XS1_CLKBLK_1);
  sleep_for(20);
  lock_release(lock);
}

int main(void) {
  const unsigned other = 1 - weft_core_index();
  const chanend_t c = open_to(weft_chanend_id(other, 0));
  weft_allow_remote(1);
  weft_barrier();
  if (weft_core_index() == 1) {
    const lock_t lock = lock_alloc();
    PAR_JOBS(PJOB(use_resources, (lock)), PJOB(use_resources, (lock)));
    say(c, "01 PAUSE 02 END");
    weft_set_control(c, WEFT_SETC_COND_OUTRDY);
    EXPECT(c, "END");
    return 0;
  }
  EXPECT(c, "01 02 END");
  CHECK(read_register(1, WEFT_SWITCH_NODE_ID) == weft_tile_id(1));
  uint32_t value;
  CHECK(weft_remote_read_word(1, &word, &value) && value == word);
  sleep_for(20000);
  say(c, "END");
  puts("ok");
  return 0;
}
