// COND_OUTRDY follows the room in an up link, as a slow reader on another node makes it.
// cc: -Os
// run: --system pair-5w
// status: 0
#include "channels.h"

enum { kWords = 64 }; /* more than all the buffers on the way hold */

int main(void) {
  const unsigned c = getr_to(weft_chanend_id(1 - weft_core_index(), 0));
  weft_barrier();
  if (weft_core_index() == 0) {
    spin(1500);
    for (unsigned word = 0; word < kWords; ++word) CHECK(in(c) == word);
    expect_end(c), send_end(c);
    return 0;
  }
  setc(c, WEFT_SETC_COND_OUTRDY);
  for (unsigned word = 0; word < kWords; ++word) await_ready(c), out(c, word);
  send_end(c), expect_end(c);
  return 0;
}
