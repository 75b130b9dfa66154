/* The memory helpers that only clang's XCore back end calls. */
#include <stddef.h>
#include <stdint.h>

/* A copy between word-aligned blocks. The length need not be whole words. */
void __memcpy_4(void* destination, const void* source, size_t size) {
  uint32_t* to = destination;
  const uint32_t* from = source;
  for (size_t blocks = size / 16; blocks; blocks--, to += 4, from += 4) {
    const uint32_t a = from[0], b = from[1], c = from[2], d = from[3];
    to[0] = a, to[1] = b, to[2] = c, to[3] = d;
  }
  for (size_t words = size / 4 % 4; words; words--) *to++ = *from++;
  for (size_t i = 0; i < size % 4; i++) ((char*)to)[i] = ((const char*)from)[i];
}

/* Clang calls these wherever it cannot prove an address aligned, and often it is. Volatile, or
 * clang would join the bytes into the very access that it is asking for. */
uint32_t __misaligned_load(const volatile uint8_t* bytes) {
  if ((uintptr_t)bytes % 4 == 0) return *(const volatile uint32_t*)bytes;
  const uint32_t a = bytes[0], b = bytes[1], c = bytes[2], d = bytes[3];
  return a | b << 8 | c << 16 | d << 24;
}

void __misaligned_store(volatile uint8_t* bytes, uint32_t word) {
  if ((uintptr_t)bytes % 4 == 0) {
    *(volatile uint32_t*)bytes = word;
  } else {
    bytes[0] = word, bytes[1] = word >> 8, bytes[2] = word >> 16, bytes[3] = word >> 24;
  }
}
