// Core 0 sends numbers over the link, and core 1 sends back their squares.
#include <stdio.h>
#include <weft.h>
#include <xcore/channel.h>

int main(void) {
  const unsigned me = weft_core_index();
  const chanend_t c = chanend_alloc();  // number 0 on each core
  chanend_set_dest(c, weft_chanend_id(1 - me, 0));
  weft_barrier();  // now both ends exist

  for (unsigned i = 1; i <= 3; i++) {
    if (me == 0) {
      chan_out_word(c, i);
      printf("%u squared is %u\n", i, chan_in_word(c));
    } else {
      const unsigned n = chan_in_word(c);
      chan_out_word(c, n * n);
    }
  }
}
