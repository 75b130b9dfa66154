// Remote memory, switch registers and link calls.
// run: --system pair-5w
// stdout: done
#include <string.h>
#include <weft/link.h>
#include <weft/remote.h>

#include "check.h"

static volatile uint32_t word = 0x11223344;
static char text[12] = "on any core";

static void memory(void) {
  uint32_t value;
  char copy[sizeof text];
  CHECK(weft_remote_read_word(1, &word, &value) && value == 0x11223344);
  CHECK(weft_remote_write_word(1, &word, 0xAABBCCDD) && word == 0x11223344);
  CHECK(weft_remote_write(1, text + 3, "one", 3));
  CHECK(weft_remote_read(1, text, copy, sizeof copy) && strcmp(copy, "on one core") == 0);
  CHECK(!weft_remote_read_word(1, (char*)&word + 1, &value) &&
        !weft_remote_write(1, NULL, text, 4));
  CHECK(!weft_remote_read_word(0, &word, &value));  // this core has not allowed it
}

static void switches(void) {
  const unsigned far = weft_tile_id(1);
  unsigned value;
  CHECK(read_sswitch_reg(far, XS1_SSWITCH_NODE_ID_NUM, &value) && value == far);
  CHECK(read_pswitch_reg(far, 0, &value) && value >> 16 == far && !write_pswitch_reg(far, 0, 1));
  CHECK(write_sswitch_reg(far, XS1_SSWITCH_PLL_CTL_NUM, 77) &&
        !read_sswitch_reg(far, 0x55, &value));
  CHECK(read_sswitch_reg(far, XS1_SSWITCH_PLL_CTL_NUM, &value) && value == 77);

  CHECK(weft_link_towards(far) == 0 && weft_link_towards(get_local_tile_id()) == WEFT_NO_LINK);
  CHECK(XS1_XLINK_WIDE(weft_link_status(0)) && !weft_link_take_error(0));
  CHECK(weft_link_status(WEFT_NO_LINK) == 0);
}

int main(void) {
  const unsigned self = weft_core_index();
  weft_allow_remote(self == 1);
  weft_barrier();
  if (self == 0) memory(), switches();
  weft_barrier();
  if (self == 1) CHECK(word == 0xAABBCCDD);
  weft_barrier();
  if (self == 0) puts("done");
}
