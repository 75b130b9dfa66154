#include <weft/ws2812.h>

#include "helpers.h"
#include "speed.h"

/* A bit is three slots: high, the bit itself, and low. A low time of 300 us ends a frame. */
enum { SLOT_HZ = 2400000, SLOTS_PER_BYTE = 24, RESET_WORDS = 23 };

/* On the slowest core, of 70 MHz. */
enum { CYCLES_PER_SLOT = 30 };

void ws2812_open(port_t port, xclock_t clock) {
  clock_enable_at_most(clock, SLOT_HZ, 1);
  clock_start(clock);
  port_start_buffered(port, 32);
  port_set_clock(port, clock);
  port_out(port, 0);
}

static void send_byte(port_t port, uint32_t byte) {
  uint32_t slots = 0;
#pragma clang loop unroll(full)
  for (unsigned bit = 0; bit < 8; ++bit) slots = slots << 3 | (byte >> bit & 1) << 1 | 1;
  WEFT_EACH_ROUND(byte, WEFT_AT_PACE(TIMED, WEFT_CYCLES(SLOTS_PER_BYTE * CYCLES_PER_SLOT)));
  PORT_OUT_BITS(port, slots, SLOTS_PER_BYTE);
}

void ws2812_show(port_t port, const uint32_t* colours, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    send_byte(port, colours[i] >> 8);
    send_byte(port, colours[i] >> 16);
    send_byte(port, colours[i]);
  }
  WEFT_DEADLINE_END(byte);
  for (unsigned i = 0; i < RESET_WORDS; ++i) port_out(port, 0);
  port_sync(port);
}
