#include <weft/remote.h>
#include <xcore/channel_streaming.h>

#include "fabric/control.h"

/* Returns 0 if no channel end is free. */
static chanend_t begin_request(unsigned core, unsigned command, const volatile void* address) {
  const chanend_t c = borrow_end(weft_chanend_id(core, WEFT_CHANNEL_MEMORY));
  if (!c) return 0;
  chanend_out_control_token(c, command);
  chanend_out_word(c, (uintptr_t)address);
  __weft_send_return_address(c, c);
  return c;
}

/* Ends the request and takes the reply, whose data is `size` bytes. */
static bool finish_request(chanend_t c, void* data, size_t size) {
  chanend_out_end_token(c);
  if (!__weft_reply_is_ack(c)) return return_end(c, false);
  s_chan_in_buf_byte(c, data, size);
  chanend_check_end_token(c);
  return return_end(c, true);
}

bool weft_remote_read_word(unsigned core, const volatile void* address, uint32_t* value) {
  uint32_t high_byte_first;
  const chanend_t c = begin_request(core, XS1_CT_READ4, address);
  if (!c || !finish_request(c, &high_byte_first, sizeof high_byte_first)) return false;
  *value = __builtin_bswap32(high_byte_first);
  return true;
}

bool weft_remote_write_word(unsigned core, volatile void* address, uint32_t value) {
  const chanend_t c = begin_request(core, XS1_CT_WRITE4, address);
  if (!c) return false;
  chanend_out_word(c, value);
  return finish_request(c, NULL, 0);
}

bool weft_remote_read(unsigned core, const volatile void* address, void* data, size_t size) {
  const chanend_t c = begin_request(core, XS1_CT_READN, address);
  if (!c) return false;
  chanend_out_word(c, size);
  return finish_request(c, data, size);
}

bool weft_remote_write(unsigned core, volatile void* address, const void* data, size_t size) {
  const chanend_t c = begin_request(core, XS1_CT_WRITEN, address);
  if (!c) return false;
  chanend_out_word(c, size);
  s_chan_out_buf_byte(c, data, size);
  return finish_request(c, NULL, 0);
}
