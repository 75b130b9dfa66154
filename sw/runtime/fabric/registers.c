#include "fabric/control.h"
#include "fabric/turns.h"
#include "start/state.h"

static bool can_change_routes(unsigned reg) {
  return reg == WEFT_SWITCH_NODE_CONFIG || reg == WEFT_SWITCH_NODE_ID || reg >= WEFT_SWITCH_DIR0;
}

static bool begin(turn_t* turn, resource_t port, request_kind_t kind_if_far) {
  const bool is_own = core_id_of(port) == core_id_of(STATE[STATE_HOST_END]);
  return __weft_begin_turn(turn, port, is_own ? OWN_SWITCH : kind_if_far);
}

static int read_reg(resource_t port, unsigned reg, unsigned* value) {
  turn_t turn;
  return begin(&turn, port, FAR_SERVER) &&
         __weft_end_turn(&turn, __weft_read_register(turn.end, reg, value));
}

static int write_reg(resource_t port, unsigned reg, unsigned value, bool wants_reply) {
  turn_t turn;
  return begin(&turn, port, can_change_routes(reg) ? FAR_SETTINGS : FAR_SERVER) &&
         __weft_end_turn(&turn, __weft_write_register(turn.end, reg, value, wants_reply));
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
