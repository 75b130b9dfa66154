#include "speed.h"
#include "uart_line.h"

/* A shorter bit, in core cycles, needs pace 4. */
enum { SHORTEST_TIMED_BIT = 33 };

/* Time to get ready for the first start bit. */
enum { LEAST_LEAD_TICKS = 48 };

static unsigned speed_for(const uart_t* uart) {
  return cycles_in_a_bit(uart) < SHORTEST_TIMED_BIT ? 4 : TIMED;
}

static void speed_up_for(const uart_t* uart, thread_class_t* before) {
  before->has_changed = false;
  if (!is_fast(uart) || __weft_speed_up(speed_for(uart), before)) return;
  REQUIRE(speed_for(uart) == TIMED,
          "uart: sending at this baud rate needs pace 4, which this thread cannot have");
  REQUIRE(false, "uart: sending at this baud rate needs an issue slot, and all are taken");
}

void uart_open_tx(uart_t* uart, port_t port, unsigned baud) {
  set_line(uart, port, baud);
  thread_class_t before;
  speed_up_for(uart, &before);
  __weft_restore_class(&before);
  port_enable(port);
  port_out(port, 1);
}

/* The port holds one bit while it sends the one before. That gives the thread a whole bit's time to
 * wake and refill it, and room for one instruction more in each bit. */
ALWAYS_INLINE void await_room(port_t port, const fine_time_t* time) {
  WEFT_DEADLINE_END(bit);
  WEFT_DEADLINE(bit, WEFT_AT_PACE(4, WEFT_CYCLES(SHORTEST_BIT + 12)),
                WEFT_AT_PACE(TIMED, WEFT_CYCLES(SHORTEST_TIMED_BIT + 16)));
  port_set_trigger_time(port, time->ticks);
}

/* Returns how many ticks that should have taken. */
static __attribute__((noinline)) uint32_t send(port_t port, uint32_t bit_time, const uint8_t* end,
                                               int index) {
  const uint32_t bit_ticks = bit_time >> FRACTION_BITS;
  const uint32_t lead = bit_ticks < LEAST_LEAD_TICKS ? LEAST_LEAD_TICKS - bit_ticks : 0;
  uint32_t low = 0, high = 1;
  NEEDED_NOW(low);
  NEEDED_NOW(high);
  port_out(port, high);
  port_sync(port);
  const uint32_t start = port_get_trigger_time(port);
  fine_time_t time = {start + lead, 0};
  advance(&time, bit_time);
  while (index != 0) {
    await_room(port, &time);
    port_out(port, low);
    advance(&time, bit_time);
    uint32_t byte = end[index];
#pragma clang loop unroll(full)
    for (unsigned bit = 0; bit < DATA_BITS; ++bit) {
      await_room(port, &time);
      byte = port_out_shift_right(port, byte);
      advance(&time, bit_time);
      if (bit != DATA_BITS / 2) continue;
      ++index;
      NEEDED_NOW(index);
    }
    await_room(port, &time);
    port_out(port, high);
    advance(&time, bit_time);
  }
  WEFT_DEADLINE_END(bit);
  port_out_at_time(port, time.ticks, high);
  port_sync(port);
  return time.ticks - start;
}

int uart_write(const uart_t* uart, const void* data, size_t size) {
  thread_class_t before;
  speed_up_for(uart, &before);
  const uint32_t start = time_now();
  const uint32_t planned = send(uart->port, uart->bit_time, (const uint8_t*)data + size, -size);
  /* A bit that misses its time waits for the port's count to wrap. */
  const uint32_t end = time_now();
  const bool is_late = start && end && (int32_t)(end - start - planned) > PORT_TIMESTAMP_MAX / 2;
  __weft_restore_class(&before);
  return is_late ? UART_OVERRUN : 0;
}
