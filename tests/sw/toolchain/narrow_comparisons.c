// Comparisons of 8 and 16 bits, which weft cc widens, against the same in words.
// cc: -O2
// cc: -Os
// engines: model
// stdout: done
#include <stdint.h>

#include "../runtime/check.h"

// Ranges that end before 256, at it, and after it.
#define RANGES(X) X(48, 10) X(1, 254) X(128, 128) X(200, 100) X(255, 2) X(3, 200)

#define DEFINE(first, count)                                                                       \
  __attribute__((noinline)) int inside_##first(uint8_t x) { return (uint8_t)(x - first) < count; } \
  __attribute__((noinline)) int outside_##first(const uint8_t* x) {                                \
    return (uint8_t)(*x - first) >= count;                                                         \
  }
RANGES(DEFINE)

#define COUNT(name, type, relation)                                         \
  __attribute__((noinline)) int name(const type* items, int n, int limit) { \
    int count = 0;                                                          \
    while (n--) count += *items++ relation(type) limit;                     \
    return count;                                                           \
  }
COUNT(below_u16, uint16_t, <)
COUNT(below_s16, int16_t, <)
COUNT(equal_u16, uint16_t, ==)
COUNT(below_u8, uint8_t, <)
COUNT(below_s8, int8_t, <)

int main(void) {
  for (volatile unsigned x = 0; x < 256; x++) {
    const uint8_t byte = x;
#define TRY(first, count)                               \
  {                                                     \
    const volatile unsigned offset = (x - first) % 256; \
    CHECK(inside_##first(byte) == (offset < count));    \
    CHECK(outside_##first(&byte) == (offset >= count)); \
  }
    RANGES(TRY)
  }
  static const uint16_t halves[] = {0, 5, 0x7fff, 0x8000, 0x9000, 0xffff};
  static const uint8_t bytes[] = {0, 5, 0x7f, 0x80, 0x90, 0xff};
  CHECK(below_u16(halves, 6, 0x19000) == 4 && below_s16((const int16_t*)halves, 6, 0x19000) == 1);
  CHECK(below_u16(halves, 6, 6) == 2 && equal_u16(halves, 6, 0x39000) == 1);
  CHECK(below_u8(bytes, 6, 0x190) == 4 && below_s8((const int8_t*)bytes, 6, 0x190) == 1);
  puts("done");
}
