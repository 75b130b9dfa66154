// A stream that nobody reads fills the link, which then asks for credit for ever.
// run: --system pair-5w
// status: 122
// stderr: core 0 thread 0 waits for
// stderr: needs core 1 thread 0, whose channel end 0x00010002 holds 8 unread tokens
// stderr: link 0
#include <weft.h>
#include <xcore/chanend.h>

int main(void) {
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(1 - weft_core_index(), 0));
  weft_barrier();
  if (weft_core_index() == 1) return chanend_in_word(chanend_alloc());
  for (;;) chanend_out_word(c, 0);
}
