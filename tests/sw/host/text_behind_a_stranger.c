// Only its own core can pause a stream. So text from the middle of a line never gets through, be it
// short enough for printf to return or not, and whether core 0 returns or waits.
// cc: -DTEXT=lost -DWAIT=0
// cc: -DTEXT=lost_and_too_long_for_the_buffers_on_its_way -DWAIT=1
// engines: model rtl
// run: --system line-3
// status: 120
// stderr: text from core 1 never reached the host
// stderr: the last that it tried to send is "lost
#include "streams.h"

int main(void) {
  const chanend_t c = connect_ends_of_line();
  if (is_last_core()) s_chan_out_word(c, 0);
  delay_microseconds(10);
  if (weft_core_index() == 1) puts(__WEFT_STRING(TEXT));
  if (weft_core_index() == 0) take_words(c, 1 + WAIT);
}
