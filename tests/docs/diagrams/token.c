// Core 0 sends an empty packet to channel end 0x1B of core 1. The diagrams show its header, because
// the wires are low before that, whatever start-up has sent.
#include <weft.h>
#include <xcore/chanend.h>
#include <xcore/hwtimer.h>

enum { kChannel = 0x1B, kQuietTicks = 200 };

int main(void) {
  const unsigned me = weft_core_index();
  chanend_t c = 0;
  for (unsigned i = 0; i <= kChannel; i++) c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(1 - me, kChannel));
  weft_barrier();
  if (me == 0) {
    hwtimer_delay(hwtimer_alloc(), kQuietTicks);
    chanend_out_end_token(c);
  } else {
    chanend_check_end_token(c);
  }
}
