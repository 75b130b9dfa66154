// Each core waits for the other to send first.
// run: --system pair-5w
// status: 122
// stderr: a circle of waits: core 0 thread 0 -> core 1 thread 0 -> core 0 thread 0
// stderr: core 1 thread 0 waits for input from channel end 0
// stderr: at listen
// stderr: needs core 0 thread 0, whose channel end 0x00000002 sends to it
#include <weft.h>
#include <xcore/chanend.h>

__attribute__((noinline)) unsigned listen(chanend_t c) { return chanend_in_word(c) + 1; }

int main(void) {
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(1 - weft_core_index(), 0));
  weft_barrier();
  chanend_out_word(c, listen(c));
}
