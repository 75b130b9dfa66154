// Packetised: END closes the route after each packet, so other channels share the link. The sender
// does not wait for the receiver, as long as the buffers have room.
#include "pair.h"

enum { PACKETS = 3 };

static void produce(chanend_t c) {
  for (unsigned packet = 0; packet < PACKETS; packet++) {
    for (unsigned i = 1; i <= SENT; i++) chanend_out_word(c, i);
    chanend_out_end_token(c);
  }
}

static unsigned consume(chanend_t c) {
  unsigned sum = 0;
  for (unsigned packet = 0; packet < PACKETS; packet++) {
    for (unsigned i = 0; i < EXPECTED; i++) sum += chanend_in_word(c);
    chanend_check_end_token(c);
  }
  return sum;
}
