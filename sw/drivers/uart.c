#include <weft.h>
#include <weft/uart.h>
#include <xcore/assert.h>

#include "arithmetic/software_division.h"

enum { FRACTION_BITS = 16, FRAME_BITS = 10, STOP_BIT = 1 << 9 };

static void open_port(uart_t* uart, port_t port, unsigned baud) {
  const unsigned ticks = software_quotient(weft_ref_hz(), baud);
  xassert(ticks >= 100 && ticks <= 60000);
  uart->port = port;
  /* Eight bits of fraction are plenty. */
  uart->bit_time =
      ticks << FRACTION_BITS | software_quotient((weft_ref_hz() - ticks * baud) << 8, baud) << 8;
  port_enable(port);
}

/* A port with a fixed direction keeps the time of a start bit until the thread comes for it. */
void uart_open_rx(uart_t* uart, port_t port, unsigned baud) {
  open_port(uart, port, baud);
  weft_set_control(port, WEFT_SETC_DIR_IN);
  weft_port_set_condition(port, WEFT_SETC_COND_TRANSITION, 0);
}

void uart_open_tx(uart_t* uart, port_t port, unsigned baud) {
  open_port(uart, port, baud);
  port_out(port, 1);
}

/* The port's time, which wraps as the count does. */
static uint32_t last_time(port_t port) {
  return (uint32_t)port_get_trigger_time(port) << FRACTION_BITS;
}

void uart_write(const uart_t* uart, const void* data, size_t size) {
  const port_t port = uart->port;
  const uint32_t bit_time = uart->bit_time;
  port_out(port, 1);
  port_sync(port);
  uint32_t time = last_time(port);
  for (const uint8_t* byte = data; size > 0; --size, ++byte) {
    uint32_t frame = STOP_BIT | *byte << 1;
    for (unsigned bit = 0; bit < FRAME_BITS; ++bit) {
      time += bit_time;
      frame = port_out_shift_right_at_time(port, time >> FRACTION_BITS, frame);
    }
  }
  port_out_at_time(port, (time + bit_time) >> FRACTION_BITS, 1);
  port_sync(port);
}

int uart_read(const uart_t* uart) {
  const port_t port = uart->port;
  const uint32_t bit_time = uart->bit_time;
  port_in(port);
  port_clear_trigger_in(port);
  uint32_t time = last_time(port) + bit_time / 2;
  uint32_t bits = 0;
  for (unsigned bit = 1; bit < FRAME_BITS; ++bit) {
    time += bit_time;
    bits = port_in_shift_right_at_time(port, time >> FRACTION_BITS, bits);
  }
  weft_set_control(port, WEFT_SETC_COND_TRANSITION);
  return bits >> 31 ? (int)(bits >> 23 & 0xFF) : UART_FRAMING_ERROR;
}
