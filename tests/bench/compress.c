// LZ77 compression of text: hashing, byte comparisons and unpredictable branches.
#include <stdint.h>

enum { SIZE = 2000, HASH_SIZE = 256, MIN_MATCH = 3, MAX_MATCH = 127, MATCH = 0x80, PASSES = 3 };

struct work {
  uint8_t text[SIZE], packed[SIZE];
  uint16_t recent[HASH_SIZE];
  int packed_size;
};

#include "bench.h"

// The output is 7-bit literals, and matches as MATCH + length and two bytes of position.
static int compress(const uint8_t* text, uint8_t* packed, uint16_t* recent) {
  int size = 0;
  for (int i = 0; i < HASH_SIZE; i++) recent[i] = SIZE;
  for (int i = 0; i < SIZE;) {
    int length = 0, from = SIZE;
    if (i + MIN_MATCH <= SIZE) {
      const unsigned hash =
          (text[i] * 33 * 33 + text[i + 1] * 33 + text[i + 2]) % (unsigned)HASH_SIZE;
      from = recent[hash];
      recent[hash] = i;
    }
    while (from < i && i + length < SIZE && length < MAX_MATCH &&
           text[from + length] == text[i + length])
      length++;
    if (length < MIN_MATCH) {
      packed[size++] = text[i++];
      continue;
    }
    packed[size++] = MATCH + length;
    packed[size++] = from;
    packed[size++] = from >> 8;
    i += length;
  }
  return size;
}

static void prepare(struct work* work, unsigned copy) {
  static const char* const words[] = {"warp ",  "and ", "weft ", "thread ",
                                      "token ", "the ", "link ", "loom, "};
  uint32_t state = copy;
  const char* word = "";
  for (int i = 0; i < SIZE; i++) {
    if (!*word) word = words[next_random(&state) >> 21];
    work->text[i] = next_random(&state) >> 20 ? *word : *word ^ 1;
    word++;
  }
}

static void run(struct work* work) {
  for (int pass = 0; pass < PASSES; pass++)
    work->packed_size = compress(work->text, work->packed, work->recent);
}

static bool check(const struct work* work) {
  int position = 0;
  for (const uint8_t* code = work->packed; code < work->packed + work->packed_size;) {
    const bool is_match = *code >= MATCH;
    const uint8_t* source = is_match ? &work->text[code[1] | code[2] << 8] : code;
    if (is_match && source >= &work->text[position]) return false;
    for (int length = is_match ? *code - MATCH : 1; length > 0; length--) {
      if (*source++ != work->text[position++]) return false;
    }
    code += is_match ? 3 : 1;
  }
  return position == SIZE && work->packed_size < SIZE;
}
