// The simulator finds a report that cannot get through, even while other cores stay busy.
// cc: -g
// engines: model
// run: --system line-3
// status: 121
// stderr: unhandled trap ECALL on core 1 thread 0
// stderr: (trap_behind_a_stranger.c:14)
#include "streams.h"

int main(void) {
  const chanend_t c = connect_ends_of_line();
  if (is_last_core()) s_chan_out_word(c, 0);
  delay_microseconds(10);
  if (weft_core_index() == 1) __builtin_trap();
  for (;;) __asm__ volatile("");
}
