// Random tokens to both control ports, the memory server and the boot loader of a waiting node hang
// none of them. Bad images are refused, and a good one then runs.
// run: --system waiting_node.toml --allow-discards
// status: 0
#include <weft/link.h>

#include "fabric.h"

enum { PACKETS = 150 };

// Commands and plausible fields are likelier than chance, so that some packets are well formed. A
// data token is never 5, 12, 13, 32 or 128, lest a write cut the node off, nor 4, the header mode.
static void send_garbage(chanend_t c, unsigned* state) {
  static const unsigned char controls[] = {
      WEFT_CT_WRITEC,  WEFT_CT_READC, WEFT_CT_READID, WEFT_CT_READTY,
      WEFT_CT_QSTATUS, WEFT_CT_START, WEFT_CT_READN,  WEFT_CT_WRITEN,
      WEFT_CT_WRITE1,  WEFT_CT_READ8, WEFT_CT_SSCTRL, 0x55,
      WEFT_CT_END,     WEFT_CT_PAUSE, WEFT_CT_EOP,    WEFT_CT_EOD};
  static const unsigned char data[] = {0, 0, 0,    0,    0,    0,    1,    1,
                                       6, 7, 0x22, 0x43, 0x85, 0xA6, 0xFE, 0xFF};
  for (unsigned packet = 0; packet < PACKETS; packet++) {
    const unsigned length = next_random(state) % 16;
    for (unsigned i = 0; i < length; i++) {
      const unsigned choice = next_random(state) >> 8;
      if ((i == 0) == (choice % 16 != 0)) {
        chanend_out_control_token(c, controls[choice / 16 % sizeof controls]);
      } else {
        // A reply must not find a channel end of this core.
        chanend_out_byte(c, i == 2 || i == 6 ? 0x43 : data[choice / 16 % sizeof data]);
      }
    }
    chanend_out_end_token(c);
  }
}

int main(void) {
  unsigned state = 1;
  write_sswitch_reg_no_ack(1, WEFT_SWITCH_XLINK, weft_link_status(0) | BIT(XLINK_HELLO));
  const chanend_t c = chanend_alloc();

  chanend_set_dest(c, control_port(1, WEFT_CT_SSCTRL));
  send_garbage(c, &state);
  ASK(c, "READTY R END", "ACK 00000000 END");
  chanend_set_dest(c, control_port(1, WEFT_CT_PSCTRL));
  send_garbage(c, &state);
  ASK(c, "READTY R END", "ACK 00000001 END");
  chanend_set_dest(c, weft_chanend_id(1, WEFT_CHANNEL_MEMORY));
  send_garbage(c, &state);
  ASK(c, "WRITE1 00010000 R ff END", "NACK END");
  chanend_set_dest(c, weft_chanend_id(1, WEFT_CHANNEL_BOOT));
  send_garbage(c, &state);

  say(c, "R 02 00000002 12345678 9abcdef0 e3209749 END");
  say(c, "R 02 00000002 12345678 9abcdef0 e3209748 00 END");
  say(c, "R 02 00000002 12345678 9abcdef0 END");
  say(c, "R 02 00000002 12345678 EOP 9abcdef0 e3209748 END");
  say(c, "R 02 00000000 12345678 END");
  // The checker sees whether the word is stored, which it must be only if the size fits the RAM.
  say(c, "R 02 00004000 12345678 END");
  say(c, "R 02 00004001 12345678 END");
  say(c, "R 02 00008000 12345678 END");
  say(c, "R 02 00010001 12345678 END");
  say(c, "R 02 00020001 12345678 END");
  settle();
  CHECK(is_empty(c));

  // The program is `waiteu`, and this CRC is the one that skips the check.
  ASK(c, "R 02 00000001 07ec PAUSE 07ec 0d15ab1e END", "END");
  say(c, "R 02 00000002 12345678 9abcdef0 e3209748 END");
  settle();
  CHECK(is_empty(c));
  return 0;
}
