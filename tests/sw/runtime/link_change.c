// Core 0 changes a live link from five wires to two, and later resets it. Traffic goes on.
// run: --system pair-5w
// engines: check
// stdout: done
#include <weft/link.h>

#include "check.h"

enum { RX_TIMEOUT = 8192, FIVE_WIRES = 1u << WEFT_XLINK_FIVE_WIRES };

int main(void) {
  if (weft_core_index() == 1) return 0;
  const unsigned far = weft_tile_id(1),
                 gaps = 3 << WEFT_XLINK_SYMBOL_GAP | 3 << WEFT_XLINK_TOKEN_GAP;
  unsigned far_status;
  CHECK(weft_link_change(0, far, 0, 1u << WEFT_XLINK_ENABLE | gaps, RX_TIMEOUT));
  CHECK(read_sswitch_reg(far, WEFT_SWITCH_XLINK, &far_status));
  CHECK(!((far_status | weft_link_status(0)) & (FIVE_WIRES | 1u << WEFT_XLINK_ERROR)));

  weft_link_reset(0);
  CHECK(weft_link_status(0) >> WEFT_XLINK_LRESET & 1);
  CHECK(read_sswitch_reg(far, WEFT_SWITCH_XLINK, &far_status) &&
        far_status >> WEFT_XLINK_ERROR & 1);
  puts("done");
}
