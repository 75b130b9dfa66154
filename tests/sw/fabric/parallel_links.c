// Links in one direction carry one route each, and another network has links of its own.
// run: --system two_links.toml
// status: 0
#include "fabric.h"

enum { FIRST, SECOND, THIRD, OTHER_NETWORK, ENDS };

int main(void) {
  const unsigned me = weft_core_index();
  chanend_t c[ENDS];
  for (unsigned n = 0; n < ENDS; n++) c[n] = open_to(weft_chanend_id(1 - me, n));
  write_register(me, WEFT_SWITCH_PLINK + 3, 1 << WEFT_SLINK_NETWORK);
  chanend_set_network(c[OTHER_NETWORK], 1);
  weft_barrier();

  if (me == 0) {
    say(c[FIRST], "11");
    say(c[SECOND], "22");
    settle();
    say(c[THIRD], "33 END");
    ASK(c[OTHER_NETWORK], "44 END", "END");
    say(c[SECOND], "PAUSE");
    EXPECT(c[OTHER_NETWORK], "END");
    say(c[SECOND], "23 EOD");
    say(c[FIRST], "EOP");
  } else {
    EXPECT(c[FIRST], "11");
    EXPECT(c[SECOND], "22");
    EXPECT(c[OTHER_NETWORK], "44 END");
    settle();
    CHECK(is_empty(c[THIRD]));

    // The second route comes in on link 1 and goes down processor link 1.
    const chanend_t port = open_to(control_port(1, WEFT_CT_SSCTRL));
    ASK(port, "QSTATUS R 0021 END", "ACK 01010101 00 00 END");
    ASK(port, "QSTATUS R 0041 END", "ACK 00000002 00 01 END");

    say(c[OTHER_NETWORK], "END");
    EXPECT(c[THIRD], "33 END");
    say(c[OTHER_NETWORK], "END");
    EXPECT(c[SECOND], "23 EOD");
    EXPECT(c[FIRST], "EOP");
  }
  weft_barrier();
  return 0;
}
