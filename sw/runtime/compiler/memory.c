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

/* Volatile, or clang would join the bytes into the very access that it is asking for. */
uint32_t __misaligned_load(const volatile uint8_t* bytes) {
  return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

void __misaligned_store(volatile uint8_t* bytes, uint32_t word) {
  bytes[0] = word, bytes[1] = word >> 8, bytes[2] = word >> 16, bytes[3] = word >> 24;
}
