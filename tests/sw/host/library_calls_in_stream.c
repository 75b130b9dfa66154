// A barrier and remote memory need the only link, which the caller's own stream holds.
// run: --system pair-5w
// run: --system line-3
// stdout: 42
#include <weft/remote.h>

#include "streams.h"

static volatile uint32_t shared = 42;

int main(void) {
  weft_allow_remote(1);
  const chanend_t c = connect_ends_of_line();
  const bool is_at_an_end = weft_core_index() == 0 || is_last_core();
  if (is_at_an_end) s_chan_out_word(c, 0);
  weft_barrier();

  uint32_t value = 0;
  if (weft_core_index() == 0) {
    s_chan_out_word(c, 1);
    if (!weft_remote_read_word(weft_core_count() - 1, &shared, &value)) return 1;
  }
  if (is_at_an_end) take_words(c, is_last_core() ? 2 : 1);
  weft_barrier();
  if (weft_core_index() == 0) printf("%u\n", (unsigned)value);
}
