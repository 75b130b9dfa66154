// A live link goes through every code, and keeps its credit.
// run: --system pair-5w
// status: 0
#include <weft/link.h>

#include "fabric.h"

enum { RX_TIMEOUT = 8192 };

int main(void) {
  static const unsigned codes[] = {BIT(XLINK_THREE_WIRES), BIT(XLINK_FIVE_WIRES) | BIT(XLINK_ORDER),
                                   0, BIT(XLINK_ORDER), BIT(XLINK_FIVE_WIRES)};
  const unsigned me = weft_core_index();
  const chanend_t c = open_to(weft_chanend_id(1 - me, 0));
  weft_barrier();

  for (unsigned i = 0; i < sizeof codes / sizeof codes[0]; i++) {
    const unsigned settings = BIT(XLINK_ENABLE) | codes[i] | (5 - i) << WEFT_XLINK_SYMBOL_GAP | i;
    if (me == 0) {
      CHECK(weft_link_change(0, weft_tile_id(1), 0, settings, RX_TIMEOUT));
      ASK(c, "1b a5 ACK EOP", "e4 EOD");
    } else {
      EXPECT(c, "1b a5 ACK EOP");
    }
    CHECK(weft_link_status(0) == (settings | BIT(XLINK_HAS_CREDIT) | BIT(XLINK_ISSUED)));
    if (me == 1) say(c, "e4 EOD");
  }
  return 0;
}
