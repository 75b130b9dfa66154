// XTEA encryption: long chains of shifts, additions and exclusive ors.
#include <stdint.h>

enum { BLOCKS = 128, ROUNDS = 32 };

struct work {
  uint32_t key[4], plain[BLOCKS][2], cipher[BLOCKS][2];
};

#include "bench.h"

static const uint32_t delta = 0x9E3779B9;

static uint32_t mix(uint32_t half) { return ((half << 4) ^ (half >> 5)) + half; }

static void prepare(struct work* work, unsigned copy) {
  uint32_t state = copy;
  for (int i = 0; i < 4; i++) work->key[i] = next_random(&state);
  for (int i = 0; i < 2 * BLOCKS; i++) work->plain[i / 2][i % 2] = next_random(&state);
}

static void run(struct work* work) {
  for (int block = 0; block < BLOCKS; block++) {
    uint32_t a = work->plain[block][0], b = work->plain[block][1], sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      a += mix(b) ^ (sum + work->key[sum & 3]);
      sum += delta;
      b += mix(a) ^ (sum + work->key[(sum >> 11) & 3]);
    }
    work->cipher[block][0] = a;
    work->cipher[block][1] = b;
  }
}

// Decrypts every eighth block.
static bool check(const struct work* work) {
  for (int block = 7; block < BLOCKS; block += 8) {
    uint32_t a = work->cipher[block][0], b = work->cipher[block][1];
    for (uint32_t sum = delta * ROUNDS; sum != 0;) {
      b -= mix(a) ^ (sum + work->key[(sum >> 11) & 3]);
      sum -= delta;
      a -= mix(b) ^ (sum + work->key[sum & 3]);
    }
    if (a != work->plain[block][0] || b != work->plain[block][1]) return false;
  }
  return true;
}
