// Core 1's open stream holds the only link to the host.
// run: --system pair-5w
// engines: model
// status: 7
// stderr: core 1 called exit while its way to the host was blocked
#include <stdlib.h>
#include <weft.h>
#include <xcore/chanend.h>

int main(void) {
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(1 - weft_core_index(), 0));
  weft_barrier();
  while (weft_core_index() == 0) chanend_in_word(c);
  chanend_out_word(c, 1);
  exit(7);
}
