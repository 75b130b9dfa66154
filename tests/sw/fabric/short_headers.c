// One-token headers, to channel ends and control ports, across a node.
// run: --system line-3 --allow-discards
// status: 0
#include "fabric.h"

static void set_mode(int is_short) {
  write_register(weft_core_index(), WEFT_SWITCH_NODE_CONFIG, is_short);
  delay_ticks(4000);  // until the other nodes have done so
}

int main(void) {
  const unsigned me = weft_core_index();
  const chanend_t c = open_to(weft_chanend_id(2 - me, 0));
  weft_barrier();
  settle();
  set_mode(1);

  if (me == 0) {
    // Neither this channel nor the memory server's fits in five bits.
    say(open_to(weft_chanend_id(2, 32)), "ee END");
    const chanend_t memory = open_to(weft_chanend_id(2, WEFT_CHANNEL_MEMORY));
    say(memory, "READ1 00010000 R END");
    const chanend_t port = open_to(control_port(2, WEFT_CT_SSCTRL));
    ASK(port, "READID R END", "ACK 00000002 END");
    chanend_set_dest(port, control_port(1, WEFT_CT_PSCTRL));
    ASK(port, "READTY R END", "ACK 00000001 END");
    CHECK(is_empty(memory));
    ASK(c, "0102 PAUSE 03 END", "04 END");
    chanend_set_dest(c, weft_chanend_id(1, 0));
    say(c, "END");
  } else if (me == 2) {
    EXPECT(c, "0102 03 END");
    say(c, "04 END");
  } else {
    EXPECT(c, "END");
  }

  settle();
  set_mode(0);
  weft_barrier();
  return 0;
}
