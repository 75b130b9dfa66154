// The configure_* calls of <xs1.h>: each gives the rate, or moves the data, that XMOS's does.
// run: --system port_protocol.toml
// stdout: done
#include <xcore/hwtimer.h>
#include <xcore/port.h>

#include "../runtime/check.h"

static const xclock_t clock = XS1_CLKBLK_1;
static const port_t out = XS1_PORT_4A, in = XS1_PORT_4B;
static const port_t one_out = XS1_PORT_1A, one_in = XS1_PORT_1B;

static void reset(void) {
  clock_enable(clock);
  port_enable(out), port_enable(in), port_enable(one_out), port_enable(one_in);
}

// In reference ticks, to the nearest.
static unsigned period_of(xclock_t measured) {
  enum { PERIODS = 100 };
  const hwtimer_t timer = hwtimer_alloc();
  configure_out_port(out, measured, 0);
  start_clock(measured);
  port_out_at_time(out, PERIODS, 1);
  port_sync(out);
  const unsigned start = hwtimer_get_time(timer);
  port_out_at_time(out, 2 * PERIODS, 0);
  port_sync(out);
  const unsigned ticks = hwtimer_get_time(timer) - start;
  hwtimer_free(timer);
  stop_clock(measured);
  return (ticks + PERIODS / 2) / PERIODS;
}

#define PERIOD_AFTER(call) (reset(), call, period_of(clock))

int main(void) {
  CHECK(XS1_TIMER_MHZ == 50);
  CHECK(PERIOD_AFTER(configure_clock_ref(clock, 3)) == 6);
  CHECK(PERIOD_AFTER(configure_clock_xcore(clock, 3)) == 3);
  CHECK(PERIOD_AFTER(configure_clock_rate(clock, 50, 1)) == 1);
  CHECK(PERIOD_AFTER(configure_clock_rate(clock, 100, 8)) == 4);
  CHECK(PERIOD_AFTER(configure_clock_rate(clock, 10, 1)) == 5);
  CHECK(PERIOD_AFTER(configure_clock_rate_at_least(clock, 9, 1)) == 5);
  CHECK(PERIOD_AFTER(configure_clock_rate_at_most(clock, 9, 1)) == 6);

  // A clock goes out on a pin, and comes back in to drive another block.
  reset();
  configure_clock_ref(clock, 4);
  configure_port_clock_output(one_out, clock);
  start_clock(clock);
  clock_enable(XS1_CLKBLK_2);
  configure_clock_ref(XS1_CLKBLK_2, 9);
  configure_clock_src(XS1_CLKBLK_2, one_in);
  CHECK(period_of(XS1_CLKBLK_2) == 8);

  reset();
  configure_clock_ref(clock, 8);
  configure_out_port(out, clock, 9);
  configure_in_port(in, clock);
  start_clock(clock);
  CHECK(port_in(in) == 9);

  reset();
  configure_clock_ref(clock, 8);
  port_start_buffered(out, 32), port_start_buffered(in, 32);
  configure_out_port_strobed_master(out, one_out, clock, 0);
  configure_in_port_strobed_slave(in, one_in, clock);
  start_clock(clock);
  port_out(out, 0x12345678);
  CHECK(port_in(in) == 0x12345678);
  puts("done");
}
