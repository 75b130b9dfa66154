#pragma once

#include <weft.h>
#include <weft/timing.h>
#include <xcore/clock.h>

#include "arithmetic/software_division.h"

/* Traps unless the condition holds. The message is for the report, and takes no RAM. */
#define REQUIRE(condition, message)                  \
  __asm__ volatile(                                  \
      "1: ecallf %0\n"                               \
      ".pushsection .trap_info, \"\", @progbits\n"   \
      ".word 16, 1, 1b, 2f\n"                        \
      ".section .trap_info_str, \"MS\", @progbits\n" \
      "2: .asciiz \"" message                        \
      "\"\n"                                         \
      ".popsection"                                  \
      :                                              \
      : "r"((int)!!(condition)))

/* For the parts of a loop that has no time for a call. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Makes the compiler work a value out here, in time that a loop has to spare, and no later. */
#define NEEDED_NOW(value) __asm__ volatile("" : "+r"(value))

/* The reference clock ticks once in this many core cycles. */
enum { CYCLES_PER_TICK = 2 };

/* Turns a clock block on, stopped, at the fastest rate that is not above `hz`. Its half period is a
 * whole number of core cycles, and at least `least_cycles`. Returns that number. */
static inline unsigned clock_enable_at_most(xclock_t clock, unsigned hz, unsigned least_cycles) {
  unsigned cycles = hz == 0 ? UINT_MAX : software_quotient(weft_ref_hz() - 1, hz) + 1;
  REQUIRE(cycles <= UINT8_MAX, "the rate is too low: a clock block divides by 510 at most");
  if (cycles < least_cycles) cycles = least_cycles;
  clock_enable(clock);
  clock_set_source_clk_xcore(clock);
  clock_set_divide(clock, cycles);
  return cycles;
}

/* Sends a constant number of bits, in one instruction. SETPSC followed by OUT will not do while the
 * port is still an input, since a sample in between would use the count up. */
#define PORT_OUT_BITS(port, data, bits) \
  __WEFT_ASM("outpw res[%0], %1, %2", "r"(port), "r"((uint32_t)(data)), "n"(bits))

/* A port's time with a fraction, so that the error of a bit's length does not add up. */
typedef struct {
  uint32_t ticks, fraction;
} fine_time_t;

/* The length of a bit is kept in ticks, with this many bits of fraction. */
enum { FRACTION_BITS = 16 };

uint32_t __weft_bit_time(unsigned bits_per_second);

/* One instruction, where C would make two additions of it. */
ALWAYS_INLINE void advance(fine_time_t* time, uint32_t bit_time) {
  __asm__ volatile("maccu %0, %1, %2, %3"
                   : "+r"(time->ticks), "+r"(time->fraction)
                   : "r"(bit_time), "r"(1u << (32 - FRACTION_BITS)));
}
