#include "fabric/control.h"

void __weft_send_return_address(chanend_t c, chanend_t reply_end) {
  chanend_out_byte(c, reply_end >> 24);
  chanend_out_byte(c, reply_end >> 16);
  chanend_out_byte(c, reply_end >> 8);
}

bool __weft_reply_is_ack(chanend_t c) {
  if (chanend_in_control_token(c) == XS1_CT_ACK) return true;
  chanend_check_end_token(c);
  return false;
}

static void begin_request(chanend_t c, unsigned command, chanend_t reply_end, unsigned reg) {
  chanend_out_control_token(c, command);
  __weft_send_return_address(c, reply_end);
  chanend_out_byte(c, reg >> 8);
  chanend_out_byte(c, reg);
}

bool __weft_read_register(chanend_t c, unsigned reg, unsigned* value) {
  begin_request(c, XS1_CT_READC, c, reg);
  chanend_out_end_token(c);
  if (!__weft_reply_is_ack(c)) return false;
  *value = chanend_in_word(c);
  chanend_check_end_token(c);
  return true;
}

bool __weft_write_register(chanend_t c, unsigned reg, unsigned value, bool wants_reply) {
  begin_request(c, XS1_CT_WRITEC, wants_reply ? c : chanend_at(0, WEFT_CHANNEL_NULL), reg);
  chanend_out_word(c, value);
  chanend_out_end_token(c);
  if (!wants_reply) return true;
  if (!__weft_reply_is_ack(c)) return false;
  chanend_check_end_token(c);
  return true;
}
