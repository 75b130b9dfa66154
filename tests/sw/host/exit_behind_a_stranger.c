// On a board this would hang, so it is no success.
// run: --system line-3
// status: 120
// stderr: core 1 ended with status 0, which never reached the host
#include "streams.h"

int main(void) {
  const chanend_t c = connect_ends_of_line();
  if (is_last_core()) s_chan_out_word(c, 0);
  delay_microseconds(10);
  if (weft_core_index() == 1) exit(0);
  if (weft_core_index() == 0) take_words(c, 2);
}
