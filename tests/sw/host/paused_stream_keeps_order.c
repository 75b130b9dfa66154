// Single bytes with pauses, to a slow reader, must not overtake each other on two links. The text
// between them must get by.
// cc: -O0
// cc: -O2
// run: --system side_by_side.toml
// stdout: half way
#include "streams.h"

int main(void) {
  const chanend_t c = connect_ends_of_line();
  for (unsigned i = 0; i < 120; i++) {
    if (is_last_core()) {
      s_chan_out_byte(c, i);
      if (i == 60) puts("half way");
      chanend_out_control_token(c, XS1_CT_PAUSE);
    } else {
      if (s_chan_in_byte(c) != i) return 1;
      for (volatile int work = 0; work < 10; work++) continue;
    }
  }
}
