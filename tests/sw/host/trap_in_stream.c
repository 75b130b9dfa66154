// Core 0 stays busy, so the report can come only as a message.
// cc: -g
// engines: model rtl check
// run: --system pair-5w --max-cycles 50000
// stdout:
// status: 121
// stderr: unhandled trap ECALL on core 1 thread 0
// stderr: (trap_in_stream.c:18)
#include "streams.h"

int main(void) {
  const chanend_t c = connect_ends_of_line();
  while (!is_last_core()) __asm__ volatile("");
  s_chan_out_word(c, 0);
  putchar('\n');
  s_chan_out_word(c, 1);
  // The pause for that text earns this trap a second try.
  __builtin_trap();
}
