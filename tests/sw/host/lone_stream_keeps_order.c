// A stream with pauses, to a slow reader, stays on one of two links.
// cc: -O2 -DBLOCK=1
// cc: -O2 -DBLOCK=4
// run: --system side_by_side.toml
// status: 0
#include "streams.h"

int main(void) {
  const chanend_t c = connect_ends_of_line();
  for (unsigned i = 0; i < 200; i++) {
    if (is_last_core()) {
      s_chan_out_word(c, i);
      if (i % BLOCK == BLOCK - 1) chanend_out_control_token(c, XS1_CT_PAUSE);
    } else {
      if (s_chan_in_word(c) != i) return 1;
      for (volatile int work = 0; work < 10; work++) continue;
    }
  }
}
