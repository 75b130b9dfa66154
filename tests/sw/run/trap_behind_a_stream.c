// Core 1's open stream holds the only link to the host.
// cc: -g
// run: --system pair-5w
// engines: model
// status: 121
// stderr: unhandled trap ECALL on core 1 thread 0
// stderr: (trap_behind_a_stream.c:18)
// stderr: (trap_behind_a_stream.c:16)
#include <weft.h>
#include <xcore/chanend.h>

int main(void) {
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(1 - weft_core_index(), 0));
  weft_barrier();
  while (weft_core_index() == 0) chanend_in_word(c);
  chanend_out_word(c, 1);
  __builtin_trap();
}
