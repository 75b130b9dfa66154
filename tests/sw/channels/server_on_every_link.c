// The memory server takes requests from each down link. Replies that nobody reads hold the links
// one by one, so that the next request comes down the next.
// cc: -Os
// stdout: ok
#include "channels.h"

enum { kReplies = WEFT_CHANEND_DEPTH / 2 + 1 }; /* one more than a queue holds */

int main(void) {
  unsigned ends[WEFT_PROCESSOR_LINKS];
  for (unsigned link = 0; link < WEFT_PROCESSOR_LINKS; ++link) {
    const unsigned c = ends[link] = getr_to(own_channel(WEFT_CHANNEL_MEMORY));
    for (unsigned n = 0; n < kReplies; ++n) begin_request(c), send_end(c), spin(60);
  }
  for (unsigned link = WEFT_PROCESSOR_LINKS; link-- > 0;) {
    for (unsigned n = 0; n < kReplies; ++n) chkct(ends[link], WEFT_CT_NACK), expect_end(ends[link]);
  }
  printstrln("ok");
}
