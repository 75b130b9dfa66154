#include "helpers.h"

static uint32_t high_product(uint32_t a, uint32_t b) { return (uint64_t)a * b >> 32; }

/* A core may have no divider, and long division would take a timed thread 30 us. Newton's method
 * finds the reciprocal of the rate, scaled to between 1 and 2 with 31 bits of fraction. */
uint32_t __weft_bit_time(unsigned bits_per_second) {
  const unsigned zeros = __builtin_clz(bits_per_second);
  const uint32_t scaled = bits_per_second << zeros;
  uint32_t reciprocal = 0x7504F333 - scaled; /* 2.9142 - 2x is within 9% of 1/x. */
  for (unsigned round = 0; round < 3; ++round) {
    reciprocal = 2 * high_product(reciprocal, -high_product(reciprocal, scaled));
  }
  /* It is always a little low, and a whole number of ticks must not lose one. */
  return ((uint64_t)weft_ref_hz() * reciprocal >> (63 - FRACTION_BITS - zeros)) + 1;
}
