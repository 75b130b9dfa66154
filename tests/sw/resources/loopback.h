/* Ports on a slow clock, for the wires of wired.toml. */
#pragma once

#include "expect.h"

#define CLOCK XS1_CLKBLK_1

static inline void slow_clock(xclock_t clock) {
  clock_enable(clock);
  clock_set_divide(clock, 25);
}

/* An empty input, with its count at 0. A transfer width of 0 leaves it unbuffered. */
static inline void attach(port_t port, unsigned transfer_width) {
  port_enable(port);
  port_set_clock(port, CLOCK);
  if (transfer_width) {
    port_set_buffered(port);
    port_set_transfer_width(port, transfer_width);
  }
  port_clear_buffer(port);
}

static inline void connect(port_t from, unsigned from_width, port_t to, unsigned to_width) {
  slow_clock(CLOCK);
  attach(from, from_width);
  attach(to, to_width);
}

static inline unsigned time_of_level(port_t port, uint32_t level) {
  port_in_when_pinseq(port, PORT_UNBUFFERED, level);
  return port_get_trigger_time(port);
}
