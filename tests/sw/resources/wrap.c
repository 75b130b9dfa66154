// A port's count wraps, and a timer is ready for just under half of its range.
// run: --system wired.toml
// status: 0
#include "loopback.h"

static void timers(void) {
  const hwtimer_t timer = hwtimer_alloc();
  arm(timer);
  hwtimer_set_trigger_time(timer, 0xFFFFFFF0);
  EXPECT(poll_event(), timer);
  EXPECT(hwtimer_get_trigger_time(timer), 0xFFFFFFF0);

  hwtimer_set_trigger_time(timer, get_reference_time() - 0x80000000 + 200);
  EXPECT(poll_event(), timer);
  spin(200);
  EXPECT(poll_event(), 0);
  hwtimer_free(timer);
}

int main(void) {
  timers();
  connect(XS1_PORT_4A, 0, XS1_PORT_4B, 0);
  clock_set_divide(CLOCK, 0);
  clock_start(CLOCK);
  port_out_at_time(XS1_PORT_4A, 0xFF00, 1);
  const unsigned before = time_of_level(XS1_PORT_4B, 1);
  port_out_at_time(XS1_PORT_4A, 0x0002, 2);
  EXPECT((uint16_t)(time_of_level(XS1_PORT_4B, 2) - before), 0x102);
  EXPECT(port_get_trigger_time(XS1_PORT_4A), 2);
  return failures;
}
