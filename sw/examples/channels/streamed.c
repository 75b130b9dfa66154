// Streamed: one route carries everything. It is the fastest way, and holds a link throughout.
#include "pair.h"

static void produce(chanend_t c) {
  for (unsigned i = 1; i <= SENT; i++) chanend_out_word(c, i);
  chanend_out_end_token(c);
}

static unsigned consume(chanend_t c) {
  unsigned sum = 0;
  for (unsigned i = 0; i < EXPECTED; i++) sum += chanend_in_word(c);  // traps on an early END
  chanend_check_end_token(c);                                         // traps on more data
  return sum;
}
