#include "fabric/control.h"

static int read_reg(resource_t port, unsigned reg, unsigned* value) {
  const chanend_t c = borrow_end(port);
  return c && return_end(c, __weft_read_register(c, reg, value));
}

static int write_reg(resource_t port, unsigned reg, unsigned value, bool wants_reply) {
  const chanend_t c = borrow_end(port);
  return c && return_end(c, __weft_write_register(c, reg, value, wants_reply));
}

int read_sswitch_reg(unsigned core_id, unsigned reg, unsigned* data) {
  return read_reg(control_port(core_id, XS1_CT_SSCTRL), reg, data);
}

int read_pswitch_reg(unsigned core_id, unsigned reg, unsigned* data) {
  return read_reg(control_port(core_id, XS1_CT_PSCTRL), reg, data);
}

int write_sswitch_reg(unsigned core_id, unsigned reg, unsigned data) {
  return write_reg(control_port(core_id, XS1_CT_SSCTRL), reg, data, true);
}

int write_pswitch_reg(unsigned core_id, unsigned reg, unsigned data) {
  return write_reg(control_port(core_id, XS1_CT_PSCTRL), reg, data, true);
}

int write_sswitch_reg_no_ack(unsigned core_id, unsigned reg, unsigned data) {
  return write_reg(control_port(core_id, XS1_CT_SSCTRL), reg, data, false);
}

int write_pswitch_reg_no_ack(unsigned core_id, unsigned reg, unsigned data) {
  return write_reg(control_port(core_id, XS1_CT_PSCTRL), reg, data, false);
}
