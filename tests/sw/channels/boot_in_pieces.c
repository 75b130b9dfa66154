// Between the packets of a boot image, other packets are discarded and leave the image whole. So is
// one that waits for the loader as the core starts.
// cc: -Os
// cc: -Os -DHELD_UP
// run: --system ../fabric/waiting_node.toml --allow-discards
// engines: check
// status: 0
#include <weft/link.h>

#include "../fabric/fabric.h"

static const char kRequest[] = "READ1 00010000 R END";

// Until this, the waiting node can send nothing.
static void let_it_reply(void) {
  write_sswitch_reg_no_ack(1, WEFT_SWITCH_XLINK, weft_link_status(0) | BIT(XLINK_HELLO));
}

int main(void) {
  const chanend_t loader = open_to(weft_chanend_id(1, WEFT_CHANNEL_BOOT));
  const chanend_t server = open_to(weft_chanend_id(1, WEFT_CHANNEL_MEMORY));
#ifdef HELD_UP
  // The server's replies take every up link, so the loader's has to wait.
  for (unsigned link = 0; link < WEFT_PROCESSOR_LINKS; link++) say(server, kRequest);
  say(loader, "R 02 00000001 07ec07ec 0d15ab1e END END");
  let_it_reply();
  for (unsigned link = 0; link < WEFT_PROCESSOR_LINKS; link++) EXPECT(server, "NACK END");
#else
  const chanend_t stranger = open_to(weft_chanend_id(1, 5));
  // It pauses within the first word, after a whole one, and before the END. The CRC is a true one.
  static const char* const pieces[] = {"R", "02", "00000001 07ec07ec 423607b7"};
  let_it_reply();
  ASK(server, kRequest, "NACK END");
  for (unsigned n = 0; n < sizeof pieces / sizeof pieces[0]; n++) {
    say(loader, pieces[n]);
    say(loader, "PAUSE");
    say(server, kRequest);
    say(stranger, "01 END");
  }
  say(loader, "END");
#endif
  EXPECT(loader, "END");
  ASK(server, kRequest, "NACK END");
  settle();
  CHECK(is_empty(server) && is_empty(loader));
  return 0;
}
