/* 64-bit division, which compiler-rt does a bit at a time. Its other helpers call this one. */
#include "arithmetic/words.h"

/* The quotient must fit a word. */
INLINE uint32_t divide_long(uint64_t dividend, uint32_t divisor) {
  uint32_t quotient, rest;
  __asm__ volatile("ldivu %0, %1, %2, %3, %4"
                   : "=r"(quotient), "=r"(rest)
                   : "r"(high(dividend)), "r"(low(dividend)), "r"(divisor));
  return quotient;
}

uint64_t __udivmoddi4(uint64_t dividend, uint64_t divisor, uint64_t* rest) {
  uint64_t quotient;
  if (high(divisor)) {
    /* The divisor's top 32 bits give a quotient that is right or 1 too large. */
    const int zeros = leading_zeros(high(divisor));
    const uint32_t top = high(shift_left_64(divisor, zeros));
    const uint32_t estimate = divide_long(dividend >> 1, top) >> (31 - zeros);
    quotient = estimate ? estimate - 1 : 0;
    if (dividend - quotient * divisor >= divisor) quotient++;
  } else {
    const uint32_t upper = high(dividend) < low(divisor) ? 0 : high(dividend) / low(divisor);
    quotient = join(upper, divide_long(dividend - join(upper * low(divisor), 0), low(divisor)));
  }
  if (rest) *rest = dividend - quotient * divisor;
  return quotient;
}
