// Packets with nowhere to go are discarded up to their closer, as are those at a stopped switch.
// run: --system two_links.toml --allow-discards
// status: 0
#include "fabric.h"

static void drop(chanend_t c, resource_t destination) {
  chanend_set_dest(c, destination);
  for (int i = 0; i < 50; i++) chanend_out_word(c, i);
  say(c, "EOP");
}

static void stop_and_start(chanend_t c, resource_t port) {
  const chanend_t control = open_to(port);
  const chanend_t open_route = open_to(weft_chanend_id(1, 1));
  say(open_route, "01");
  settle();
  ASK(control, "STOP R END", "ACK END");
  say(c, "ee END");
  say(open_route, "02 END");
  settle();
  ASK(control, "START R END", "ACK END");
  ASK(c, "03 END", "END");
}

int main(void) {
  const chanend_t c = open_to(weft_chanend_id(1 - weft_core_index(), 0));
  const chanend_t second = chanend_alloc();
  weft_barrier();
  if (weft_core_index() == 1) {
    for (;;) {
      EXPECT(c, "03 END");
      EXPECT(second, "01 02 END");
      say(c, "END");
    }
  }

  drop(second, 0x00400002);
  drop(second, weft_chanend_id(1, 9));
  drop(second, weft_chanend_id(1, 200));
  drop(second, weft_chanend_id(1, WEFT_CHANNEL_NULL));
  chanend_set_network(second, 2);
  drop(second, weft_chanend_id(1, 0));

  chanend_set_network(second, 0);
  chanend_set_dest(second, 0x00400002);
  settle();
  say(second, "00");
  settle();
  CHECK(read_register(0, WEFT_SWITCH_PLINK) == BIT(SLINK_JUNK));
  say(second, "PAUSE");

  stop_and_start(c, control_port(1, WEFT_CT_SSCTRL));
  stop_and_start(c, control_port(0, WEFT_CT_SSCTRL));
  stop_and_start(c, control_port(1, WEFT_CT_PSCTRL));
  stop_and_start(c, control_port(0, WEFT_CT_PSCTRL));
  return 0;
}
