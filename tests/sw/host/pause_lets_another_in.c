// Core 1 prints in the middle of a packet, while core 0 has one of its own for the same end.
// cc: -g
// engines: model rtl
// run: --system pair-5w
// status: 120
// stdout: half sent
// stderr: was paused to let a message to the host by, and another may cut in
// stderr: (pause_lets_another_in.c:14)
// stderr: (pause_lets_another_in.c:21)
#include "streams.h"

int main(void) {
  const chanend_t c = connect_ends_of_line();
  if (is_last_core()) s_chan_out_word(c, 0), puts("half sent");
  if (is_last_core()) return 0;

  const chanend_t second = chanend_alloc();
  chanend_set_dest(second, c);
  take_words(c, 1);
  // This has to wait for the end of the first packet, or for its pause.
  chanend_out_word(second, 7);
}
