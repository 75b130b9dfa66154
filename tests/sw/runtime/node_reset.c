// Node 1 is reset after its first greeting. Its start-up code brings the link back by itself.
// run: --system node_reset.toml --max-cycles 500000
// engines: rtl
// stdout: core 1 starts
// stdout: greeted, link error 0
// stdout: core 1 starts
// stdout: greeted, link error 1
#include <stdio.h>
#include <timer.h>
#include <weft/link.h>
#include <xcore/channel.h>

int main(void) {
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(1 - weft_core_index(), 0));
  if (weft_core_index() == 1) {
    puts("core 1 starts");
    delay_ticks(200);  // for core 0 to allocate its end: a barrier would not survive the reset
    chan_out_word(c, 1);
    return 0;
  }
  for (int i = 0; i < 2; i++) {
    chan_in_word(c);
    printf("greeted, link error %d\n", weft_link_take_error(0));
  }
}
