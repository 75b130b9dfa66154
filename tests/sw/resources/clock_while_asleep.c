// A divided clock keeps its phase while its node waits for a message with no port or timer in use.
// run: --system pair-5w
// engines: check
// status: 0
#include <weft.h>
#include <xcore/chanend.h>
#include <xcore/clock.h>

int main(void) {
  const chanend_t partner = chanend_alloc();
  chanend_set_dest(partner, weft_chanend_id(1 - weft_core_index(), 0));
  weft_barrier();
  if (weft_core_index() == 1) {
    for (volatile int count = 0; count < 300; count++) continue;
    chanend_out_end_token(partner);
    return 0;
  }
  // The checker compares each edge with the model's.
  clock_enable(XS1_CLKBLK_1);
  clock_set_divide(XS1_CLKBLK_1, 101);
  clock_start(XS1_CLKBLK_1);
  chanend_check_end_token(partner);
  for (volatile int count = 0; count < 100; count++) continue;
  return 0;
}
