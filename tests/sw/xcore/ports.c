// port.h and clock.h, on one port's own pins.
// cc: -O0
// cc: -O2
// stdout: done
#include <weft.h>
#include <xcore/port.h>

#include "../runtime/check.h"

static const xclock_t clock = XS1_CLKBLK_1;

static void timed_output(void) {
  const port_t p = XS1_PORT_4A;
  port_start_buffered(p, 8);
  port_set_clock(p, clock);
  clock_start(clock);

  port_out_at_time(p, 5, 0xA5);
  port_sync(p);
  CHECK(port_get_trigger_time(p) == 5 && port_peek(p) == 0xA);
  CHECK(port_out_shift_right_at_time(p, 20, 0x1234) == 0x12);
  port_out_part_word(p, 0x67, 4);
  port_sync(p);
  CHECK(port_get_trigger_time(p) == 22 && port_peek(p) == 7);
  CHECK(port_time_after(2, 0xFFF0) && !port_time_after(2, 2));
  clock_stop(clock);
  port_disable(p);
}

// Inverted, a pin that nothing drives reads as 1.
static void input(void) {
  const port_t p = XS1_PORT_1A;
  port_enable(p);
  CHECK(port_in_when_pinsneq(p, PORT_UNBUFFERED, 1) == 0);
  port_write_control_word(p, XS1_SETC_INV_INVERT);
  CHECK(port_in_when_pinseq(p, PORT_UNBUFFERED, 1) == 1);
  CHECK(port_in_shift_right(p, 0x10) == 0x80000008);

  port_set_buffered(p);
  port_set_transfer_width(p, 8);
  port_set_clock(p, clock);
  port_clear_buffer(p);
  clock_start(clock);
  CHECK(port_in_at_time(p, 12) == 0xFF && port_get_trigger_time(p) == 12);
  port_set_no_invert(p);
  CHECK(port_in_shift_right_when_pinseq(p, PORT_BUFFERED, 0, 0) >> 31 == 0);
  clock_stop(clock);
  port_clear_buffer(p);
  uint32_t rest;
  CHECK(port_force_input(p, &rest) == 0);
}

int main(void) {
  clock_enable(clock);
  clock_set_source_clk_ref(clock);
  clock_set_divide(clock, 20);
  timed_output();
  input();
  clock_disable(clock);
  puts("done");
}
