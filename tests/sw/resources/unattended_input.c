// A time set on a buffered input fixes where its words end, whether or not a thread is waiting.
// run: --system wired.toml
// status: 0
#include "loopback.h"

enum { FIRST = 10 };
static const port_t PACER = XS1_PORT_1G;

// Sends two words from count FIRST, and comes for the first `lateness` periods after it has ended.
static void expect_words(port_t from, port_t to, unsigned groups, unsigned lateness) {
  const unsigned end = FIRST + groups - 1;
  connect(from, 32, to, 32);
  attach(PACER, 0);
  port_out_at_time(from, FIRST, 0x12345678);
  port_set_trigger_time(to, end);
  clock_start(CLOCK);
  port_out(from, 0x9ABCDEF0);
  if (lateness > 0) port_in_at_time(PACER, end + lateness);
  EXPECT(port_in(to), 0x12345678);
  EXPECT(port_get_trigger_time(to), end);
  EXPECT(port_in(to), 0x9ABCDEF0);
  EXPECT(port_get_trigger_time(to), end + groups);
}

// As an I2S receiver does: one thread sets one time on two ports, and can wait on only one.
static void two_ports_at_one_time(void) {
  connect(XS1_PORT_1A, 32, XS1_PORT_1B, 32);
  attach(XS1_PORT_1C, 32);
  attach(XS1_PORT_1D, 32);
  port_out_at_time(XS1_PORT_1A, FIRST, 0x12345678);
  port_out_at_time(XS1_PORT_1C, FIRST, 0xCAFEF00D);
  port_set_trigger_time(XS1_PORT_1B, FIRST + 31);
  port_set_trigger_time(XS1_PORT_1D, FIRST + 31);
  clock_start(CLOCK);
  EXPECT(port_in(XS1_PORT_1B), 0x12345678);
  EXPECT(port_in(XS1_PORT_1D), 0xCAFEF00D);
}

int main(void) {
  for (unsigned lateness = 0; lateness < 3; ++lateness) {
    expect_words(XS1_PORT_1A, XS1_PORT_1B, 32, lateness);
    expect_words(XS1_PORT_4A, XS1_PORT_4B, 8, lateness);
    expect_words(XS1_PORT_8A, XS1_PORT_8B, 4, lateness);
  }
  two_ports_at_one_time();
  return failures;
}
