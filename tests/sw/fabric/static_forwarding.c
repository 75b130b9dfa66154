// A static link has no headers: what is routed out on it goes to the far end's chosen channel end.
// run: --system two_links.toml --allow-discards
// status: 0
#include "fabric.h"

enum { STATIC_LINK = 3, DIRECTION = 7, NO_SUCH_CORE = 0x0100 };

int main(void) {
  const unsigned me = weft_core_index();
  const chanend_t out = open_to(NO_SUCH_CORE << 16 | 9 << 8 | WEFT_TYPE_CHANEND);
  const chanend_t in = chanend_alloc();
  write_register(me, WEFT_SWITCH_XSTATIC + STATIC_LINK, BIT(XSTATIC_ENABLE) | (in >> 8 & 0xFF));
  write_register(me, WEFT_SWITCH_SLINK + STATIC_LINK, DIRECTION << WEFT_SLINK_DIRECTION);
  write_register(me, WEFT_SWITCH_DIR1, (read_register(me, WEFT_SWITCH_DIR1) & ~0xFu) | DIRECTION);
  weft_barrier();

  say(out, "END  0102 PAUSE  ACK 03 EOP");
  EXPECT(in, "END  0102  ACK 03 EOP");
  weft_barrier();

  // A processor that does not exist takes nothing.
  write_register(me, WEFT_SWITCH_XSTATIC + STATIC_LINK, BIT(XSTATIC_ENABLE) | 0x0101);
  weft_barrier();
  say(out, "04 END");
  settle();
  CHECK(is_empty(in));
  weft_barrier();
  return 0;
}
