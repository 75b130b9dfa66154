// Two words leave 4A a digit at a time. 1B shows the port's clock.
#include <weft.h>
#include <xcore/port.h>

int main(void) {
  const port_t pins = XS1_PORT_4A;
  const port_t clock_pin = XS1_PORT_1B;
  const xclock_t clock = XS1_CLKBLK_1;
  weft_become_timed();
  clock_enable(clock);
  port_start_buffered(pins, 32);
  port_enable(clock_pin);
  configure_clock_xcore(clock, 2);
  configure_out_port(pins, clock, 0);
  configure_port_clock_output(clock_pin, clock);
  clock_start(clock);
  port_out(pins, 0x87654321);
  port_out(pins, 0x0FEDCBA9);
  port_sync(pins);
}
