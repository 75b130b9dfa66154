/* What the two directions of a UART share. */
#pragma once

#include <stdbool.h>
#include <weft/uart.h>
#include <xcore/hwtimer.h>

#include "helpers.h"

enum { DATA_BITS = 8, FRAME_BITS = 10 };

/* Lengths of a bit, in core cycles. */
enum { SHORTEST_BIT = 25, SHORTEST_SLOW_BIT = 200, LONGEST_BIT = 120000 };

static inline unsigned cycles_in_a_bit(const uart_t* uart) {
  return uart->bit_time / ((1 << FRACTION_BITS) / CYCLES_PER_TICK);
}

static inline bool is_fast(const uart_t* uart) { return cycles_in_a_bit(uart) < SHORTEST_SLOW_BIT; }

static inline void set_line(uart_t* uart, port_t port, unsigned baud) {
  const uint64_t core_hz = (uint64_t)weft_ref_hz() * CYCLES_PER_TICK;
  REQUIRE((uint64_t)baud * SHORTEST_BIT <= core_hz,
          "uart: the baud rate is too high: a bit must last 25 cycles of the core's clock or more");
  REQUIRE((uint64_t)baud * LONGEST_BIT >= core_hz,
          "uart: the baud rate is too low: a bit may last 120,000 cycles of the core's clock");
  REQUIRE(port >> 12 == XS1_PORT_1A >> 12, "uart: the port must be 1 bit wide");
  *uart = (uart_t){.port = port, .bit_time = __weft_bit_time(baud)};
}

/* It borrows a timer, so that a UART takes none for good. It gives 0 if none is free. */
ALWAYS_INLINE uint32_t time_now(void) {
  const hwtimer_t timer = hwtimer_alloc();
  if (!timer) return 0;
  const uint32_t now = hwtimer_get_time(timer);
  hwtimer_free(timer);
  return now;
}
