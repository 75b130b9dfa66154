// A pulse of exactly three periods on 1A. 1B shows the port's clock.
#include <weft.h>
#include <xcore/port.h>

int main(void) {
  const port_t pin = XS1_PORT_1A;
  const port_t clock_pin = XS1_PORT_1B;
  const xclock_t clock = XS1_CLKBLK_1;
  weft_become_timed();
  clock_enable(clock);
  port_enable(pin);
  port_enable(clock_pin);
  configure_clock_xcore(clock, 4);
  configure_out_port(pin, clock, 0);
  configure_port_clock_output(clock_pin, clock);
  clock_start(clock);
  port_out_at_time(pin, 5, 1);
  port_out_at_time(pin, 8, 0);
  port_sync(pin);
}
