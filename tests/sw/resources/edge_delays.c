// Each edge of a clock block is late by its own delay.
// status: 0
#include "loopback.h"

// A delay of 40 core cycles is 20 ticks. The thread wakes some cycles after an edge.
enum { DELAY = 40 << 3, SLACK = 4 };

static int ticks_to_first_edge(int rising, unsigned setting) {
  slow_clock(CLOCK);
  weft_set_control(CLOCK, setting);
  attach(XS1_PORT_1A, 0);
  if (!rising) port_out(XS1_PORT_1A, 1);
  const uint32_t start = get_reference_time();
  clock_start(CLOCK);
  if (rising) {
    port_in(XS1_PORT_1A);
  } else {
    port_out(XS1_PORT_1A, 0);
  }
  return get_reference_time() - start;
}

static int is_later_by(int ticks, int rising, unsigned setting) {
  const int error =
      ticks_to_first_edge(rising, setting + DELAY) - ticks_to_first_edge(rising, setting) - ticks;
  return error >= -SLACK && error <= SLACK;
}

int main(void) {
  EXPECT(is_later_by(20, 1, WEFT_SETC_RISE_DELAY), 1);
  EXPECT(is_later_by(0, 0, WEFT_SETC_RISE_DELAY), 1);
  EXPECT(is_later_by(0, 1, WEFT_SETC_FALL_DELAY), 1);
  EXPECT(is_later_by(20, 0, WEFT_SETC_FALL_DELAY), 1);
  return failures;
}
