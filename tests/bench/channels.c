// A channel pipeline, closed into a ring: each thread transforms a word and streams it to the next.
#include <xcore/channel_streaming.h>

enum { WORDS = 4000 };

struct work {
  chanend_t end;
  uint32_t first, last;
};

#include "bench.h"

static uint32_t transform(uint32_t word) {
  word ^= word << 13;
  word ^= word >> 17;
  return word ^ word << 5;
}

static void prepare(struct work* work, unsigned copy) {
  work->end = chanend_alloc();
  work->first = copy + 1;
}

static void run(struct work* work) {
  const chanend_t end = work->end;
  chanend_set_dest(end, works[(work - works + 1) % THREADS].end);
  uint32_t word = work->first;
  for (int i = 0; i < WORDS; i++) {
    s_chan_out_word(end, transform(word));
    word = s_chan_in_word(end);
  }
  work->last = word;
}

// The last word came from the thread WORDS steps back round the ring.
static bool check(const struct work* work) {
  uint32_t word = works[(work - works + THREADS - WORDS % THREADS) % THREADS].first;
  for (int i = 0; i < WORDS; i++) word = transform(word);
  return word == work->last;
}
