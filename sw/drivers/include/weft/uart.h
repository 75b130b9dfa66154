/* A serial line of 8 data bits, no parity and 1 stop bit. Each direction takes one 1-bit port,
 * which may be plain, and its edges are timed by the port.
 *
 * A bit may last from 25 to 120,000 core cycles: from 834 baud to 4 Mbaud on a 100 MHz core. A line
 * is fast if its bits last under 200 cycles, which is above 500 kbaud there. A call that cannot
 * serve a rate traps, and the report says why. */
#pragma once

#include <xcore/port.h>

/* The fields are the driver's. */
typedef struct {
  port_t port;
  union {
    uint32_t bit_time; /* in ticks, with 16 bits of fraction */
    void* receiver;    /* instead, for the input of a fast line */
  };
} uart_t;

/* A byte had no stop bit, or its start bit was only a glitch. */
#define UART_FRAMING_ERROR (-1)
/* Bytes were lost, because the thread was late. */
#define UART_OVERRUN (-2)

__WEFT_EXTERN void uart_open_tx(uart_t* uart, port_t port, unsigned baud);

/* A fast line gets a thread of its own, which keeps up to 255 bytes for uart_read(). If its bits
 * last under 96 cycles that thread takes pace 4, and under 33 pace 2. Where the caller has pace 2
 * and the slots are all taken, the caller goes to pace 4 to make room. */
__WEFT_EXTERN void uart_open_rx(uart_t* uart, port_t port, unsigned baud);

/* Turns the port off, and frees any thread that served it. */
__WEFT_EXTERN void uart_close(const uart_t* uart);

/* Sends the bytes back to back, and returns 0 when the last stop bit has ended. It returns
 * UART_OVERRUN if the thread missed a bit's time, as a burst thread or an interrupted one can. For
 * a fast line the caller is a timed thread meanwhile, or takes pace 4 if a bit is under 33 cycles.
 * It reads nothing meanwhile, so a long stream in both directions needs a thread for each.
 */
__WEFT_EXTERN int uart_write(const uart_t* uart, const void* data, size_t size);

/* Waits for a byte, and returns it or an error. If a fast line has filled its queue, the oldest
 * bytes are dropped: this returns UART_OVERRUN first, and then the newest 128. On any other line it
 * returns during the stop bit, and when bytes come back to back it must be called again within one
 * bit time. */
__WEFT_EXTERN int uart_read(const uart_t* uart);
