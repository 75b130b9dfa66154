// One thread at pace 2 sends and receives at 25 MHz on a 100 MHz core, with no gap between words:
// nibbles on a clock from a pin, as MII does, and single bits in bytes, as an SPI master does.
// cc: -O2
// run: --system wired.toml
// status: 0
#include "loopback.h"

#define PIN_CLOCK XS1_CLKBLK_2

// At four core cycles a period, what is sent at one count comes back at the second after it.
enum { WORDS = 40, FIRST = 50, WIRE_PERIODS = 2 };

static uint32_t sent[WORDS + 2], received[WORDS];

static void start_buffered_on(xclock_t clock, port_t port, unsigned bits) {
  attach(port, bits);
  port_set_clock(port, clock);
}

// It keeps two words ahead, so that a word comes back while the next but one is waiting to go.
static __attribute__((noinline)) void exchange(port_t from, port_t to) {
  port_out(from, sent[0]);
  clock_start(CLOCK);
  port_out(from, sent[1]);
#pragma unroll 4
  for (unsigned i = 0; i < WORDS; ++i) {
    port_out(from, sent[i + 2]);
    received[i] = port_in(to);
  }
}

// Both ports have eight groups in a word, so a word passes in 32 core cycles.
static void expect_no_gap(xclock_t clock, port_t from, port_t to, unsigned bits) {
  start_buffered_on(clock, from, bits);
  start_buffered_on(clock, to, bits);
  port_set_trigger_time(from, FIRST);
  port_set_trigger_time(to, FIRST + WIRE_PERIODS + 7);
  exchange(from, to);
  EXPECT(port_get_trigger_time(to), FIRST + WIRE_PERIODS + 8 * WORDS - 1);
  clock_stop(CLOCK);
  for (unsigned i = 0; i < WORDS; ++i) EXPECT(received[i], sent[i] & (~0U >> (32 - bits)));
}

int main(void) {
  for (unsigned i = 0; i < WORDS; ++i) sent[i] = 0x9E3779B9 * (i + 1);
  weft_become_timed();
  EXPECT(weft_set_pace(2), 1);

  clock_enable(CLOCK);
  clock_set_divide(CLOCK, 1);
  expect_no_gap(CLOCK, XS1_PORT_1A, XS1_PORT_1B, 8);

  attach(XS1_PORT_1C, 0);
  port_set_out_clock(XS1_PORT_1C);
  port_enable(XS1_PORT_1D);
  clock_enable(PIN_CLOCK);
  clock_set_source_port(PIN_CLOCK, XS1_PORT_1D);
  clock_start(PIN_CLOCK);
  expect_no_gap(PIN_CLOCK, XS1_PORT_4A, XS1_PORT_4B, 32);
  return failures;
}
