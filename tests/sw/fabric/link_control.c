// Software disables and resets links under open routes.
// run: --system two_links.toml --allow-discards
// status: 0
#include <weft/link.h>

#include "fabric.h"

enum { RECOVERY_TICKS = 60000 };

static void wait_for_recovery(void) {
  for (unsigned waited = 0; weft_link_status(0) & BIT(XLINK_LRESET); waited += 5000) {
    CHECK(waited < RECOVERY_TICKS);
    delay_ticks(5000);
  }
  settle();
}

static void sender(chanend_t c, chanend_t sync) {
  // LRESET ends the far route, and the rest of the packet is lost.
  ASK(c, "01", "END");
  weft_link_reset(0);
  say(c, "02 END");
  wait_for_recovery();
  CHECK(!weft_link_take_error(0));
  ASK(c, "03 END", "END");

  // A packet that waits on a link without credit is routed afresh when the link is disabled.
  const unsigned settings = weft_link_status(0) & ~(BIT(XLINK_HAS_CREDIT) | BIT(XLINK_ISSUED));
  write_register(0, WEFT_SWITCH_XLINK, 0);
  write_register(0, WEFT_SWITCH_XLINK, settings);
  CHECK(weft_link_status(0) == settings);
  say(c, "04 END");
  settle();
  CHECK(read_register(0, WEFT_SWITCH_SLINK) & BIT(SLINK_ROUTE_OUT));
  write_register(0, WEFT_SWITCH_XLINK, 0);
  EXPECT(sync, "END");
}

static void receiver(chanend_t c, chanend_t sync) {
  EXPECT(c, "01");
  ASK(c, "END", "END");
  EXPECT(c, "03 END");
  CHECK(weft_link_take_error(0));
  CHECK(!weft_link_take_error(0));
  ASK(c, "END", "04 END");
  write_register(1, WEFT_SWITCH_XLINK, 0);
  say(sync, "END");
}

int main(void) {
  const unsigned me = weft_core_index();
  const chanend_t c = open_to(weft_chanend_id(1 - me, 0));
  const chanend_t sync = open_to(weft_chanend_id(1 - me, 1));
  weft_barrier();
  (me == 0 ? sender : receiver)(c, sync);
  return 0;
}
