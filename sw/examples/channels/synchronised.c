// Synchronised: the sides exchange END before and after the data. Nothing is sent until the
// receiver is ready, and the sender goes on only when all has been taken.
#include <xcore/channel.h>

#include "pair.h"

static void produce(chanend_t c) {
  uint32_t words[SENT];
  for (unsigned i = 0; i < SENT; i++) words[i] = i + 1;
  chan_out_buf_word(c, words, SENT);
}

static unsigned consume(chanend_t c) {
  uint32_t words[EXPECTED];
  chan_in_buf_word(c, words, EXPECTED);
  unsigned sum = 0;
  for (unsigned i = 0; i < EXPECTED; i++) sum += words[i];
  return sum;
}
