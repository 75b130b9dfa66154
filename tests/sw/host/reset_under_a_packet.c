// The receiver would take the END that the link adds for the sender's.
// engines: model rtl
// run: --system pair-5w
// status: 120
// stderr: link 0 of node 0 has lost or damaged a packet
#include <weft/link.h>

#include "streams.h"

int main(void) {
  const chanend_t c = connect_ends_of_line();
  if (is_last_core()) return s_chan_out_word(c, 0), 0;
  take_words(c, 1);
  weft_link_reset(0);
  chanend_check_end_token(c);
}
