// The length of a partial word belongs to the transfer that it was set for.
// run: --system wired.toml
// status: 0
#include "loopback.h"

// The port is still an input when SETPSC comes, and finishes words of its own before the output.
static void length_survives_samples(void) {
  connect(XS1_PORT_4A, 32, XS1_PORT_4B, 32);
  clock_start(CLOCK);
  port_set_shift_count(XS1_PORT_4A, 8);
  port_in_at_time(XS1_PORT_4B, 12);
  port_out_at_time(XS1_PORT_4A, 20, 0xFFFFFF21);
  EXPECT(port_in_at_time(XS1_PORT_4B, 27), 0x22222221);
}

static void cleared_word_takes_its_length_along(void) {
  connect(XS1_PORT_4A, 32, XS1_PORT_4B, 32);
  OUTPW(XS1_PORT_4A, 0, 8);
  port_clear_buffer(XS1_PORT_4A);
  port_out_at_time(XS1_PORT_4A, 2, 0x87654321);
  clock_start(CLOCK);
  EXPECT(port_in_at_time(XS1_PORT_4B, 9), 0x87654321);
}

// Samples keep coming after ENDIN, but the bits that it promised wait to be read.
static void ended_input_keeps_its_bits(void) {
  connect(XS1_PORT_8A, 32, XS1_PORT_8B, 32);
  attach(XS1_PORT_1G, 0);
  port_out_at_time(XS1_PORT_8A, 1, 0x44332211);
  clock_start(CLOCK);
  port_out(XS1_PORT_8A, 0x88776655);
  port_in_at_time(XS1_PORT_1G, 5);
  const unsigned bits = port_endin(XS1_PORT_8B);
  port_in_at_time(XS1_PORT_1G, 20);
  EXPECT(bits, 48);
  EXPECT(port_in(XS1_PORT_8B), 0x33221100);
  EXPECT(port_in(XS1_PORT_8B), 0x55443322);
}

int main(void) {
  length_survives_samples();
  cleared_word_takes_its_length_along();
  ended_input_keeps_its_bits();
  return failures;
}
