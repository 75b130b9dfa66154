// Receives counting nibbles on a clock from a pin, in bursts that a strobe marks, as MII does.
// Returns the number of words that are wrong.
#include <xcore/clock.h>
#include <xcore/port.h>
#include <xs1.h>

enum { WORDS = 40 };

int main(void) {
  const port_t clock_pin = XS1_PORT_1A, strobe = XS1_PORT_1B, data = XS1_PORT_4A;
  const xclock_t clock = XS1_CLKBLK_1;
  port_enable(clock_pin);
  port_enable(strobe);
  port_start_buffered(data, 32);
  clock_enable(clock);
  clock_set_source_port(clock, clock_pin);
  clock_set_ready_src(clock, strobe);
  port_set_clock(data, clock);
  port_set_ready_strobed(data);
  port_set_slave(data);
  if (SAMPLE_ON_FALL) port_set_sample_falling_edge(data);
  port_clear_buffer(data);
  clock_start(clock);

  int wrong = 0;
  for (int word = 0; word < WORDS; ++word)
    wrong += port_in(data) != (word % 2 == 0 ? 0x76543210 : 0xFEDCBA98);
  return wrong;
}
