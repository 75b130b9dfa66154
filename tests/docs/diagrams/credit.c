// Core 0 fills the link's buffer. Core 1 then reads a byte in every 14 cycles, which is slower than
// the link.
#include <weft.h>
#include <xcore/chanend.h>
#include <xcore/hwtimer.h>

enum { kBytes = 200, kFillTicks = 1000 };

int main(void) {
  const unsigned me = weft_core_index();
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(1 - me, 0));
  weft_barrier();
  if (me == 0) {
    for (unsigned i = 0; i < kBytes; i++) chanend_out_byte(c, 0x55);
    chanend_out_end_token(c);
  } else {
    hwtimer_delay(hwtimer_alloc(), kFillTicks);
    weft_become_timed();
    __asm__ __volatile__(".rept %1\nint r11, res[%0]\nnop\n.endr" : : "r"(c), "n"(kBytes) : "r11");
    chanend_check_end_token(c);
  }
}
