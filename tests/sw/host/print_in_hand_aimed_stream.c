// The program works out the far end's identifier itself, and calls nothing that names a core.
// engines: model check
// run: --system pair-5w
// stdout: between the words
#include "streams.h"

int main(void) {
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, c ^ 1 << 16);
  delay_microseconds(50);
  if (is_last_core()) {
    s_chan_out_word(c, 0);
    puts("between the words");
    s_chan_out_word(c, 1);
  } else {
    take_words(c, 2);
  }
}
