// When data and ready signals reach the pins, counted in clock edges.
// run: --system wired.toml
// status: 0
#include "loopback.h"

static void unbuffered(void) {
  connect(XS1_PORT_1A, 0, XS1_PORT_1B, 0);
  port_out_at_time(XS1_PORT_1A, 10, 1);
  clock_start(CLOCK);
  for (unsigned time = 0; time < 3; ++time) {
    port_in(XS1_PORT_1B);
    EXPECT(port_get_trigger_time(XS1_PORT_1B), time);
  }
  EXPECT(port_in_at_time(XS1_PORT_1B, 9), 0);
  EXPECT(port_in_at_time(XS1_PORT_1B, 10), 1);
  EXPECT(port_get_trigger_time(XS1_PORT_1A), 10);
}

static uint32_t word_that_ends_at(unsigned time) {
  connect(XS1_PORT_8A, 32, XS1_PORT_8B, 32);
  port_out_at_time(XS1_PORT_8A, 10, 0x99542C28);
  clock_start(CLOCK);
  return port_in_at_time(XS1_PORT_8B, time);
}

static void word_that_ends_on_a_condition(void) {
  connect(XS1_PORT_8A, 32, XS1_PORT_8B, 32);
  port_out_at_time(XS1_PORT_8A, 1, 0x99542C28);
  port_set_trigger_in_equal(XS1_PORT_8B, 0x34);
  clock_start(CLOCK);
  port_out(XS1_PORT_8A, 0x3412);
  EXPECT(port_in(XS1_PORT_8B), 0x34129954);
  EXPECT(port_get_trigger_time(XS1_PORT_8B), 6);
}

static void strobe(int is_output, unsigned first, unsigned last) {
  connect(XS1_PORT_1C, 0, XS1_PORT_1D, 0);
  attach(XS1_PORT_1A, 32);
  port_set_ready_strobed(XS1_PORT_1A);
  port_set_out_ready(XS1_PORT_1C, XS1_PORT_1A);
  if (is_output) port_out_at_time(XS1_PORT_1A, 5, 0x12345678);
  clock_start(CLOCK);
  EXPECT(time_of_level(XS1_PORT_1D, 1), first);
  EXPECT(time_of_level(XS1_PORT_1D, 0), last + 1);
}

static void handshake(void) {
  connect(XS1_PORT_8A, 32, XS1_PORT_8B, 32);
  slow_clock(XS1_CLKBLK_2);
  port_set_clock(XS1_PORT_8B, XS1_CLKBLK_2);
  attach(XS1_PORT_1C, 0);
  attach(XS1_PORT_1D, 0);
  attach(XS1_PORT_1E, 0);
  attach(XS1_PORT_1F, 0);
  port_set_ready_handshake(XS1_PORT_8A);
  port_set_ready_handshake(XS1_PORT_8B);
  port_set_out_ready(XS1_PORT_1C, XS1_PORT_8A);
  clock_set_ready_src(XS1_CLKBLK_2, XS1_PORT_1D);
  port_set_out_ready(XS1_PORT_1E, XS1_PORT_8B);
  clock_set_ready_src(CLOCK, XS1_PORT_1F);
  clock_start(CLOCK);
  clock_start(XS1_CLKBLK_2);

  port_out(XS1_PORT_8A, 0x2CC94916);
  OUTPW(XS1_PORT_8A, 0x55, 8);
  port_sync(XS1_PORT_8A);
  EXPECT(port_endin(XS1_PORT_8B), 40);
  EXPECT(port_in(XS1_PORT_8B), 0x2CC94916);
  EXPECT(port_in(XS1_PORT_8B), 0x552CC949);
}

static void sampling_on_the_falling_edge(void) {
  connect(XS1_PORT_1A, 0, XS1_PORT_1B, 0);
  port_set_sample_falling_edge(XS1_PORT_1B);
  port_out_at_time(XS1_PORT_1A, 10, 1);
  clock_start(CLOCK);
  EXPECT(time_of_level(XS1_PORT_1B, 1), 11);
}

static void clock_through_a_pin(void) {
  connect(XS1_PORT_1C, 0, XS1_PORT_1A, 0);
  port_set_out_clock(XS1_PORT_1C);
  port_enable(XS1_PORT_1D);
  clock_enable(XS1_CLKBLK_2);
  clock_set_source_port(XS1_CLKBLK_2, XS1_PORT_1D);
  attach(XS1_PORT_1B, 0);
  port_set_clock(XS1_PORT_1B, XS1_CLKBLK_2);
  port_out_at_time(XS1_PORT_1A, 7, 1);
  clock_start(XS1_CLKBLK_2);
  clock_start(CLOCK);
  EXPECT(time_of_level(XS1_PORT_1B, 1), 7);
  clock_stop(CLOCK);
  spin(20);
  EXPECT(port_peek(XS1_PORT_1D), 0);
}

// The count of half the core clock at which an output at count 4 of another clock arrives.
static unsigned arrival(int from_core, unsigned divide, unsigned fall_delay, unsigned pin_delay) {
  connect(XS1_PORT_1A, 0, XS1_PORT_1B, 0);
  if (from_core) clock_set_source_clk_xcore(CLOCK);
  clock_set_divide(CLOCK, divide);
  weft_set_delay(CLOCK, WEFT_SETC_FALL_DELAY, fall_delay);
  weft_set_delay(XS1_PORT_1B, WEFT_SETC_PIN_DELAY, pin_delay);
  clock_enable(XS1_CLKBLK_2);
  clock_set_source_clk_xcore(XS1_CLKBLK_2);
  clock_set_divide(XS1_CLKBLK_2, 1);
  port_set_clock(XS1_PORT_1B, XS1_CLKBLK_2);
  port_out_at_time(XS1_PORT_1A, 4, 1);
  weft_become_timed();
  __WEFT_ASM("setc res[%0], %2; setc res[%1], %2", "r"(XS1_CLKBLK_2), "r"(CLOCK),
             "n"(WEFT_SETC_RUN_STARTR));
  weft_become_burst();
  return time_of_level(XS1_PORT_1B, 1);
}

static void dividers_and_delays(void) {
  const unsigned base = arrival(0, 20, 0, 0);
  EXPECT(arrival(0, 25, 0, 0) - base, 40);
  EXPECT(arrival(1, 50, 0, 0) - base, 40);
  EXPECT(arrival(0, 20, 30, 0) - base, 15);
  EXPECT(arrival(0, 20, 0, 4) - base, 2);
}

// At the full rate every instruction meets an edge, and none may be lost.
static void full_rate(void) {
  static const uint32_t words[] = {0x9E3779B9, 0x7F4A7C15, 0xF39CC060, 0x5CEDC834};
  connect(XS1_PORT_1A, 32, XS1_PORT_1B, 32);
  clock_set_divide(CLOCK, 0);
  port_out_at_time(XS1_PORT_1A, 40, words[0]);
  port_set_trigger_time(XS1_PORT_1B, 40 + 31 + 3);  // The wire takes three periods at this rate.
  uint32_t found[3];
  clock_start(CLOCK);
#pragma unroll
  for (unsigned i = 0; i < 3; ++i) {
    port_out(XS1_PORT_1A, words[i + 1]);
    found[i] = port_in(XS1_PORT_1B);
  }
  for (unsigned i = 0; i < 3; ++i) EXPECT(found[i], words[i]);
}

int main(void) {
  unbuffered();
  EXPECT(word_that_ends_at(13), 0x99542C28);
  EXPECT(word_that_ends_at(10) >> 24, 0x28);
  word_that_ends_on_a_condition();
  strobe(1, 5, 36);
  strobe(0, 1, 64);
  handshake();
  sampling_on_the_falling_edge();
  clock_through_a_pin();
  dividers_and_delays();
  full_rate();
  return failures;
}
