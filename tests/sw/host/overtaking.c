// The first packet waits in link 0 behind one that is not being read, and the second takes link 1.
// cc: -g
// engines: model rtl check
// run: --system side_by_side_compat.toml
// status: 120
// stderr: (channel end 0 of core 0) was overtaken by a later one
// stderr: (overtaking.c:21)
// stderr: (overtaking.c:25)
#include "streams.h"

int main(void) {
  const chanend_t c = connect_ends_of_line(), unread = chanend_alloc();
  chanend_set_dest(unread, weft_chanend_id(0, 1));
  weft_barrier();
  if (!is_last_core()) return chanend_in_byte(c);

  for (int i = 0; i < 8; i++) chanend_out_word(unread, i);
  chanend_out_end_token(unread);
  delay_microseconds(5);

  chanend_out_byte(c, 0), chanend_out_end_token(c);
  delay_microseconds(5);
  chanend_out_word(unread, 0);  // holds link 0
  delay_microseconds(5);
  chanend_out_byte(c, 1), chanend_out_end_token(c);
}
