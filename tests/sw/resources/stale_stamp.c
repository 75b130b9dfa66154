// A word that a port sampled on its old clock must not pass for the one that `setpt` names.
// status: 0
#include "expect.h"

int main(void) {
  const port_t port = XS1_PORT_4A;
  const xclock_t clock = XS1_CLKBLK_1;
  for (unsigned time = 2; time < 20; time++) {
    clock_enable(clock);
    clock_set_divide(clock, 10);
    port_start_buffered(port, 8);
    port_set_clock(port, clock);
    port_out_at_time(port, time, 0xA5);
    clock_start(clock);
    port_sync(port);
    EXPECT(port_get_trigger_time(port), time);
    port_disable(port);
    clock_disable(clock);
  }
  return failures;
}
