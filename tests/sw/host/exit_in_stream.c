// Core 0 stays busy, so the status can come only as a message.
// engines: model rtl
// run: --system line-3 --max-cycles 50000
// status: 7
#include "streams.h"

int main(void) {
  const chanend_t c = connect_ends_of_line();
  if (is_last_core()) s_chan_out_word(c, 0), exit(7);
  for (;;) __asm__ volatile("");
}
