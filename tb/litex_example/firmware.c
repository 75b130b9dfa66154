// Runs on the VexRiscv. It boots Weft, streams a line of text through Weft's serial line, and takes
// what comes back in its interrupt handler.
#include <generated/csr.h>
#include <generated/mem.h>
#include <irq.h>

#include "serial.h"
#include "weft_host.h"

static const uint8_t image[] = {
#include "serial.inc"
};
static const char line[] = "The quick brown fox jumps over the lazy dog\n";

static weft_host weft;
static volatile uint32_t transmitter;
static volatile unsigned is_greeted, received_count, interrupts;
static volatile char received[sizeof line];

static void show(char character) {
  while (uart_txfull_read()) continue;
  uart_rxtx_write(character);
}

static void show_text(const volatile char* text) {
  while (*text) show(*text++);
}

static void take_text(void* context, unsigned core, char character) { show(character); }

static void take_token(void* context, unsigned channel, unsigned token) {
  if (token == WEFT_HOST_END) {
    is_greeted |= channel == GREETING_CHANNEL;
  } else if (channel == GREETING_CHANNEL) {
    transmitter = transmitter << 8 | token;
  } else if (received_count < sizeof line - 1) {
    received[received_count++] = token;
  }
}

// LiteX's start-up code calls this for every interrupt.
void isr(void) {
  ++interrupts;
  weft_host_poll(&weft);
}

int main(void) {
  static const weft_host_handlers handlers = {.token = take_token, .text = take_text};
  if (weft_host_init(&weft, (void*)WEFT_BASE, &handlers) != WEFT_HOST_OK ||
      weft_host_boot(&weft, image) != WEFT_HOST_OK) {
    show_text("Weft did not boot\n");
    return 1;
  }
  weft_host_set_interrupt(&weft, 1);
  irq_setmask(1 << WEFT_INTERRUPT);
  irq_setie(1);

  while (!is_greeted) continue;
  weft_host_send(&weft, transmitter, line, sizeof line - 1);
  while (received_count < sizeof line - 1) continue;
  show_text(interrupts > 0 ? "Received by interrupt: " : "Received with no interrupt: ");
  show_text(received);
  show(0);  // The test bench stops at this.
  return 0;
}
