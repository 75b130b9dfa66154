#pragma once

#include <weft.h>
#include <xcore/assert.h>
#include <xcore/clock.h>

#include "arithmetic/software_division.h"

/* Turns a clock block on, stopped, at the fastest rate that is not above `hz`. Its half period is a
 * whole number of core cycles, and at least `least_cycles`. */
static inline void clock_enable_at_most(xclock_t clock, unsigned hz, unsigned least_cycles) {
  const unsigned cycles = software_quotient(weft_ref_hz() + hz - 1, hz);
  xassert(cycles <= UINT8_MAX);
  clock_enable(clock);
  clock_set_source_clk_xcore(clock);
  clock_set_divide(clock, cycles < least_cycles ? least_cycles : cycles);
}

/* Sends a constant number of bits, in one instruction. SETPSC followed by OUT will not do while the
 * port is still an input, since a sample in between would use the count up. */
#define PORT_OUT_BITS(port, data, bits) \
  __WEFT_ASM("outpw res[%0], %1, %2", "r"(port), "r"((uint32_t)(data)), "n"(bits))
