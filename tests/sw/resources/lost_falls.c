// With no falling edge to lower ready-out, a stalled input samples on. It counts at most 32 bits.
// run: --system wired.toml
// status: 0
#include "loopback.h"

#define RISES_ONLY XS1_CLKBLK_2

static unsigned bits_left_in(port_t port) {
  clock_enable(CLOCK);
  clock_set_divide(CLOCK, 100);
  attach(XS1_PORT_1C, 0);
  attach(port, 32);
  SETC(port, RDY_STROBED);
  clock_start(CLOCK);
  port_in_at_time(XS1_PORT_1C, 1);
  port_set_clock(port, RISES_ONLY);
  spin(333);
  return port_endin(port);
}

int main(void) {
  clock_enable(RISES_ONLY);
  weft_set_control(RISES_ONLY, WEFT_SETC_FALL_DELAY + (100 << 3));
  clock_start(RISES_ONLY);
  EXPECT(bits_left_in(XS1_PORT_1B), 64);
  EXPECT(bits_left_in(XS1_PORT_8B), 64);
  EXPECT(bits_left_in(XS1_PORT_32B), 64);
  return failures;
}
