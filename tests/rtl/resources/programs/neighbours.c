// An I2C master, whose edges are timed by its instructions alone. Port 4A has a bit for each other
// driver that runs beside it, and one for fixed slots.
#include <weft.h>
#include <weft/i2c.h>
#include <weft/uart.h>
#include <weft/ws2812.h>
#include <xcore/hwtimer.h>
#include <xcore/parallel.h>

enum { UART = 1, LEDS = 2, BUSY = 4, FIXED_SLOTS = 8 };

static volatile unsigned choice, done;

static void run_i2c(void* unused) {
  (void)unused;
  i2c_t bus;
  i2c_open(&bus, XS1_PORT_1A, XS1_PORT_1B, 400000);
  i2c_transfer(&bus, 0x50, (const uint8_t*)"\x10\x5A", 2, NULL, 0);
  done = 1;
}

static void run_uart(void* unused) {
  (void)unused;
  if (!(choice & UART)) return;
  uart_t uart;
  uart_open_tx(&uart, XS1_PORT_1C, 230400);
  uart_write(&uart, "Weft", 4);
}

static void run_leds(void* unused) {
  (void)unused;
  static const uint32_t colours[] = {0x123456, 0xABCDEF};
  if (!(choice & LEDS)) return;
  ws2812_open(XS1_PORT_1D, XS1_CLKBLK_1);
  ws2812_show(XS1_PORT_1D, colours, 2);
}

// It reads the same timer as the I2C driver does.
static void run_busy(void* unused) {
  (void)unused;
  while ((choice & BUSY) && !done) get_reference_time();
}

int main(void) {
  weft_become_timed();
  port_enable(XS1_PORT_4A);
  choice = port_in(XS1_PORT_4A);
  weft_set_fixed_slots(choice & FIXED_SLOTS);
  PAR_FUNCS(PFUNC(run_i2c, 0), PFUNC(run_busy, 0), PFUNC(run_uart, 0), PFUNC(run_leds, 0),
            PFUNC(run_busy, 0), PFUNC(run_busy, 0), PFUNC(run_busy, 0), PFUNC(run_busy, 0));
  return 0;
}
