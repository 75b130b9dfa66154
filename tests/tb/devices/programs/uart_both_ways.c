// One thread sends BYTES bytes while another receives as many, each from the sequence below. Both
// take the pace PACE first, and the receiver sleeps for LATE_US after its first byte.
#include <stdio.h>
#include <timer.h>
#include <weft.h>
#include <weft/uart.h>
#include <xcore/parallel.h>

// At 100 MHz. The delays in microseconds need a divider.
enum { TICKS_PER_US = 50 };

static uint8_t sent[BYTES];
static int results[BYTES], send_result;

static void send(void* unused) {
  if (!weft_set_pace(PACE)) __builtin_trap();
  uart_t uart;
  uart_open_tx(&uart, XS1_PORT_1A, BAUD);
  delay_ticks(200 * TICKS_PER_US);
  send_result = uart_write(&uart, sent, BYTES);
}

static void receive(void* unused) {
  if (!weft_set_pace(PACE)) __builtin_trap();
  uart_t uart;
  uart_open_rx(&uart, XS1_PORT_1B, BAUD);
  for (int* result = results; result < results + BYTES; ++result) {
    *result = uart_read(&uart);
    if (*result < 0) break;
    if (LATE_US && result == results) delay_ticks(LATE_US * TICKS_PER_US);
  }
  uart_close(&uart);
}

int main(void) {
  for (unsigned i = 0; i < BYTES; ++i) sent[i] = 157 * i;
  weft_become_timed();
  weft_set_fixed_slots(1);
  PAR_FUNCS(PFUNC(send, 0), PFUNC(receive, 0));
  unsigned right = 0;
  while (right < BYTES && results[right] == sent[right]) ++right;
  printf("%u right", right);
  if (right < BYTES) printf(", then %d", results[right]);
  return send_result;
}
