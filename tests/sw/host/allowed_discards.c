// The option only counts them, and a packet for the null channel is none.
// engines: model rtl check
// run: --system pair-5w --allow-discards
// status: 0
// stderr: packets discarded: 4
#include "streams.h"

int main(void) {
  const chanend_t c = connect_ends_of_line();
  for (unsigned core = 0; core < 2; core++) {
    chanend_set_dest(c, weft_chanend_id(core, 9));
    chanend_out_end_token(c);
    chanend_set_dest(c, weft_chanend_id(core, WEFT_CHANNEL_NULL));
    chanend_out_end_token(c);
  }
  weft_barrier();
}
