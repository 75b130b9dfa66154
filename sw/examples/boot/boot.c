// One core boots another over a link, and gets a channel end back from it.
//
//   weft cc boot.c server.S -o boot.elf && weft run boot.elf --system boot.toml
#include <stdio.h>
#include <weft/boot.h>
#include <weft/link.h>

extern uint32_t server_image[], server_image_end[];
extern chanend_t server_parent;

static uint32_t receive(chanend_t c) {
  const uint32_t word = chanend_in_word(c);
  chanend_check_end_token(c);
  return word;
}

int main(void) {
  // The far node cannot answer until it has said HELLO on its link 0, and has no software to do so.
  const unsigned core_id = weft_tile_id(1);
  const uint32_t settings = weft_link_status(weft_link_towards(core_id));
  write_sswitch_reg_no_ack(core_id, WEFT_SWITCH_XLINK, settings | 1u << WEFT_XLINK_HELLO);

  const chanend_t boot_end = chanend_alloc(), c = chanend_alloc();
  server_parent = c;
  weft_boot(boot_end, core_id, server_image, server_image_end - server_image);

  const chanend_t server = receive(c);
  printf("the server is at %08x\n", server);
  chanend_set_dest(c, server);
  chanend_out_word(c, 12);
  chanend_out_end_token(c);
  printf("12 squared is %u\n", receive(c));
}
