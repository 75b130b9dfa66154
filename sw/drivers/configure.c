/* The configure_* calls of <xs1.h>. They are functions, as assembly programs call them too. */
#include <xcore/port_protocol.h>

#include "helpers.h"

enum { LARGEST_DIVIDE = 255, SLOWEST = 2 * LARGEST_DIVIDE };

void start_clock(xcore_clock_t clock) { clock_start(clock); }
void stop_clock(xcore_clock_t clock) { clock_stop(clock); }

void configure_clock_ref(xcore_clock_t clock, unsigned char divide) {
  clock_set_source_clk_ref(clock);
  clock_set_divide(clock, divide);
}

void configure_clock_xcore(xcore_clock_t clock, unsigned char divide) {
  REQUIRE(divide != 0, "configure_clock_xcore: the divide must be at least 1");
  clock_set_source_clk_xcore(clock);
  clock_set_divide(clock, divide);
}

void configure_clock_src(xcore_clock_t clock, resource_t source) {
  configure_clock_ref(clock, 0); /* a block that divides cannot take a pin */
  clock_set_source_port(clock, source);
}

/* A block can run at the reference rate over 1, over an even number up to SLOWEST, or, from the
 * core clock, which is twice as fast, over an odd number up to LARGEST_DIVIDE. */
static int is_possible(uint64_t ticks) {
  return ticks >= 1 && ticks <= (ticks % 2 ? LARGEST_DIVIDE : SLOWEST);
}

static void set_period(xcore_clock_t clock, uint64_t ticks) {
  REQUIRE(ticks >= 1, "the clock rate is above that of the reference clock");
  REQUIRE(ticks <= SLOWEST, "the clock rate is below 1/510 of that of the reference clock");
  REQUIRE(is_possible(ticks), "a clock period of over 255 reference ticks must be an even number");
  if (ticks == 1 || ticks % 2 == 0) {
    configure_clock_ref(clock, ticks / 2);
  } else {
    configure_clock_xcore(clock, ticks);
  }
}

/* The period of a / b MHz in reference ticks, rounded down or up. */
static uint64_t period_of(unsigned a, unsigned b, int rounds_up) {
  REQUIRE(a != 0 && b != 0, "a clock rate of a / b MHz needs an a and a b above 0");
  const uint64_t divisor = a * 1000000ull;
  return ((uint64_t)XS1_TIMER_HZ * b + (rounds_up ? divisor - 1 : 0)) / divisor;
}

void configure_clock_rate(xcore_clock_t clock, unsigned a, unsigned b) {
  const uint64_t ticks = period_of(a, b, 0);
  REQUIRE(ticks == 0 || ticks == period_of(a, b, 1),
          "configure_clock_rate: the period is not a whole number of reference ticks; "
          "configure_clock_rate_at_least and _at_most round it");
  set_period(clock, ticks);
}

void configure_clock_rate_at_least(xcore_clock_t clock, unsigned a, unsigned b) {
  const uint64_t ticks = period_of(a, b, 0);
  set_period(clock, ticks > SLOWEST ? SLOWEST : ticks - (ticks != 0 && !is_possible(ticks)));
}

void configure_clock_rate_at_most(xcore_clock_t clock, unsigned a, unsigned b) {
  const uint64_t ticks = period_of(a, b, 1);
  set_period(clock, ticks + !is_possible(ticks));
}

void configure_port_clock_output(resource_t p, xcore_clock_t clock) {
  port_set_clock(p, clock);
  port_set_out_clock(p);
}

void configure_in_port(resource_t p, xcore_clock_t clock) {
  port_set_no_ready(p);
  __weft_port_attach(p, 0, 0, clock);
  port_clear_buffer(p);
}

void configure_out_port(resource_t p, xcore_clock_t clock, unsigned initial) {
  port_set_no_ready(p);
  __weft_port_attach(p, 1, initial, clock);
}

void configure_in_port_handshake(resource_t p, resource_t ready_in, resource_t ready_out,
                                 xcore_clock_t clock) {
  port_protocol_in_handshake(p, ready_in, ready_out, clock);
}

void configure_out_port_handshake(resource_t p, resource_t ready_in, resource_t ready_out,
                                  xcore_clock_t clock, unsigned initial) {
  port_protocol_out_handshake(p, ready_in, ready_out, clock, initial);
}

void configure_in_port_strobed_master(resource_t p, resource_t ready_out, xcore_clock_t clock) {
  port_protocol_in_strobed_master(p, ready_out, clock);
}

void configure_out_port_strobed_master(resource_t p, resource_t ready_out, xcore_clock_t clock,
                                       unsigned initial) {
  port_protocol_out_strobed_master(p, ready_out, clock, initial);
}

void configure_in_port_strobed_slave(resource_t p, resource_t ready_in, xcore_clock_t clock) {
  port_protocol_in_strobed_slave(p, ready_in, clock);
}

void configure_out_port_strobed_slave(resource_t p, resource_t ready_in, xcore_clock_t clock,
                                      unsigned initial) {
  port_protocol_out_strobed_slave(p, ready_in, clock, initial);
}
