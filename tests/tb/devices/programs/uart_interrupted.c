// Prints what two writes return. An interrupt holds the thread up in the middle of the second.
#include <stdio.h>
#include <weft/uart.h>
#include <xcore/hwtimer.h>
#include <xcore/interrupt.h>
#include <xcore/triggerable.h>

static hwtimer_t timer;

DEFINE_INTERRUPT_CALLBACK(handlers, hold_up, unused) {
  triggerable_disable_trigger(timer);
  hwtimer_clear_trigger_time(timer);
  hwtimer_delay(timer, 1000);
}

DEFINE_INTERRUPT_PERMITTED(handlers, int, write_interrupted, const uart_t* uart) {
  timer = hwtimer_alloc();
  hwtimer_set_trigger_time(timer, hwtimer_get_time(timer) + 1000);
  triggerable_setup_interrupt_callback(timer, NULL, INTERRUPT_CALLBACK(hold_up));
  triggerable_enable_trigger(timer);
  interrupt_unmask_all();
  return uart_write(uart, "Weft", 4);
}

int main(void) {
  uart_t uart;
  uart_open_tx(&uart, XS1_PORT_1A, 1000000);
  printf("%d ", uart_write(&uart, "Weft", 4));
  printf("%d", INTERRUPT_PERMITTED(write_interrupted)(&uart));
}
