// The return address of this request is an end that is not allocated.
// engines: model rtl
// run: --system pair-5w
// status: 120
// stderr: a packet for 0x00010702 (channel end 7 of core 1) was discarded
// stderr: it is a reply
#include "streams.h"

int main(void) {
  const chanend_t c = connect_ends_of_line();
  if (is_last_core()) return 0;
  chanend_set_dest(c, XS1_CT_SSCTRL << 8 | XS1_RES_TYPE_CONFIG);
  chanend_out_control_token(c, WEFT_CT_READID);
  s_chan_out_buf_byte(c, (const uint8_t[]){0, 1, 7}, 3);
  chanend_out_end_token(c);
}
