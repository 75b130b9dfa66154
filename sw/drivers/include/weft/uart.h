/* A serial line of 8 data bits, no parity and 1 stop bit. Each direction takes one 1-bit port, and
 * its edges are timed by the port. The rate may be from 1/60,000 to 1/100 of XS1_TIMER_HZ. */
#pragma once

#include <xcore/port.h>

typedef struct {
  port_t port;
  uint32_t bit_time; /* in ticks, with 16 bits of fraction */
} uart_t;

#define UART_FRAMING_ERROR (-1)

__WEFT_EXTERN void uart_open_tx(uart_t* uart, port_t port, unsigned baud);
__WEFT_EXTERN void uart_open_rx(uart_t* uart, port_t port, unsigned baud);

/* Returns when the last stop bit has ended. */
__WEFT_EXTERN void uart_write(const uart_t* uart, const void* data, size_t size);

/* Waits for a byte, and returns it in the middle of its stop bit. When bytes come back to
 * back, call it again within one bit time. */
__WEFT_EXTERN int uart_read(const uart_t* uart);
