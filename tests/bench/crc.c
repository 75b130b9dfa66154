// CRC-32 by table, a byte at a time, checked against the CRC instruction.
#include <stdint.h>

enum { SIZE = 1000, PASSES = 10 };

struct work {
  uint32_t table[256];
  uint8_t data[SIZE];
  uint32_t crc;
};

#include "bench.h"

static const uint32_t polynomial = 0xEDB88320;

static uint32_t update(const uint32_t* table, uint32_t crc, const uint8_t* data, size_t size) {
  for (size_t i = 0; i < size; i++) crc = table[(crc ^ data[i]) & 0xFF] ^ (crc >> 8);
  return crc;
}

static void prepare(struct work* work, unsigned copy) {
  for (int i = 0; i < 256; i++) work->table[i] = weft_crc_byte(i, 0, polynomial);
  uint32_t state = copy;
  for (int i = 0; i < SIZE; i++) work->data[i] = next_random(&state);
}

static void run(struct work* work) {
  for (int pass = 0; pass < PASSES; pass++)
    work->crc = update(work->table, work->crc, work->data, SIZE);
}

static bool check(const struct work* work) {
  uint32_t crc = 0;
  for (int pass = 0; pass < PASSES; pass++) {
    for (int i = 0; i < SIZE; i += 4) {
      crc = weft_crc_word(crc, *(const uint32_t*)__builtin_assume_aligned(&work->data[i], 4),
                          polynomial);
    }
  }
  return weft_crc_word(crc, 0, polynomial) == work->crc;
}
