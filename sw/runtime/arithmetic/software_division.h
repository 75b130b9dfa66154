/* Division for a core that may have no divider. */
#pragma once

#include <stdint.h>

/* Returns the remainder in the high word and the quotient in the low one. It traps if the divisor
 * is 0, or the quotient does not fit a word. */
uint64_t __weft_divide(uint64_t dividend, uint32_t divisor);

static inline uint32_t software_quotient(uint64_t dividend, uint32_t divisor) {
  return (uint32_t)__weft_divide(dividend, divisor);
}

/* The result of fread or fwrite, once `bytes` have moved. */
static inline uint32_t whole_items(uint32_t bytes, uint32_t size, uint32_t count) {
  return bytes == size * count ? count : software_quotient(bytes, size);
}
