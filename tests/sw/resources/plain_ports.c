// A plain port has times, conditions, events and roles like any other, but no buffers.
// run: --system plain_ports.toml
// status: 0
#include "loopback.h"

static void times_and_conditions(void) {
  connect(XS1_PORT_4A, 0, XS1_PORT_4B, 0);
  EXPECT(port_out_shift_right_at_time(XS1_PORT_4A, 5, 0x79), 0x7);
  clock_start(CLOCK);
  EXPECT(port_in_at_time(XS1_PORT_4B, 4), 0);
  EXPECT(port_in_shift_right_at_time(XS1_PORT_4B, 5, 0x12345678), 0x91234567);
  port_out_at_time(XS1_PORT_4A, 12, 3);
  EXPECT(time_of_level(XS1_PORT_4B, 3), 12);
  EXPECT(port_peek(XS1_PORT_4B), 3);
}

static void event_on_a_transition(void) {
  connect(XS1_PORT_1A, 0, XS1_PORT_1B, 0);
  port_out_at_time(XS1_PORT_1A, 7, 1);
  weft_port_set_condition(XS1_PORT_1B, WEFT_SETC_COND_TRANSITION, 1);
  arm(XS1_PORT_1B);
  clock_start(CLOCK);
  EXPECT(wait_event(), XS1_PORT_1B);
  EXPECT(port_get_trigger_time(XS1_PORT_1B), 7);
}

static void strobe_of_a_serialising_port(void) {
  connect(XS1_PORT_1A, 0, XS1_PORT_1B, 0);
  attach(XS1_PORT_1D, 8);
  port_set_ready_strobed(XS1_PORT_1D);
  port_set_out_ready(XS1_PORT_1A, XS1_PORT_1D);
  port_out_at_time(XS1_PORT_1D, 5, 0);
  clock_start(CLOCK);
  EXPECT(time_of_level(XS1_PORT_1B, 1), 5);
  EXPECT(time_of_level(XS1_PORT_1B, 0), 13);
}

int main(void) {
  times_and_conditions();
  event_on_a_transition();
  strobe_of_a_serialising_port();
  catch_traps();
  EXPECT_TRAP(port_set_buffered(XS1_PORT_1B), WEFT_ET_ILLEGAL_RESOURCE, XS1_PORT_1B);
  EXPECT_TRAP(port_set_buffered(XS1_PORT_4A), WEFT_ET_ILLEGAL_RESOURCE, XS1_PORT_4A);
  return failures;
}
