/* Instructions that C cannot name, and 64-bit operations that the compiler would make calls of. */
#pragma once

#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))

/* Unlike C's shifts, these take any count. One above 31, or a negative one, gives 0. */
INLINE uint32_t shift_left(uint32_t x, int count) {
  __asm__("shl %0, %1, %2" : "=r"(x) : "r"(x), "r"(count));
  return x;
}

INLINE uint32_t shift_right(uint32_t x, int count) {
  __asm__("shr %0, %1, %2" : "=r"(x) : "r"(x), "r"(count));
  return x;
}

/* Gives 32 for 0. */
INLINE int leading_zeros(uint32_t x) {
  int count;
  __asm__("clz %0, %1" : "=r"(count) : "r"(x));
  return count;
}

INLINE uint32_t high(uint64_t x) { return x >> 32; }
INLINE uint32_t low(uint64_t x) { return x; }
INLINE uint64_t join(uint32_t upper, uint32_t lower) { return (uint64_t)upper << 32 | lower; }
INLINE uint64_t multiply(uint32_t a, uint32_t b) { return (uint64_t)a * b; }

INLINE int leading_zeros_64(uint64_t x) {
  return high(x) ? leading_zeros(high(x)) : 32 + leading_zeros(low(x));
}

/* The count of these two may be above 63, but not negative. */
INLINE uint64_t shift_left_64(uint64_t x, int count) {
  if (count > 31) return join(shift_left(low(x), count - 32), 0);
  return join(shift_left(high(x), count) | shift_right(low(x), 32 - count),
              shift_left(low(x), count));
}

INLINE uint64_t shift_right_64(uint64_t x, int count) {
  if (count > 31) return shift_right(high(x), count - 32);
  return join(shift_right(high(x), count),
              shift_right(low(x), count) | shift_left(high(x), 32 - count));
}

/* A sticky shift sets bit 0 if it drops any bit that is set, which is all that rounding needs. */
INLINE uint32_t shift_right_sticky(uint32_t x, int count) {
  const uint32_t kept = shift_right(x, count);
  return kept | (shift_left(kept, count) != x);
}

INLINE uint64_t shift_right_sticky_64(uint64_t x, int count) {
  if (count > 31) return shift_right_sticky(high(x), count - 32) | (low(x) != 0);
  return shift_right_64(x, count) | (shift_left(low(x), 32 - count) != 0);
}

typedef struct {
  uint64_t upper, lower;
} wide_t;

INLINE wide_t multiply_64(uint64_t a, uint64_t b) {
  const uint64_t bottom = multiply(low(a), low(b));
  const uint64_t cross = multiply(high(a), low(b)) + high(bottom);
  const uint64_t middle = multiply(low(a), high(b)) + low(cross);
  return (wide_t){multiply(high(a), high(b)) + high(cross) + high(middle),
                  join(low(middle), low(bottom))};
}
