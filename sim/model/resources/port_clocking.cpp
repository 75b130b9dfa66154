#include "sim/model/bits.hpp"
#include "sim/model/resources/port.hpp"
#include "sim/model/resources/resources.hpp"

namespace weft::model {

bool Port::uses_ready_in() const {
  return mode_.ready == WEFT_SETC_RDY_HANDSHAKE ||
         (mode_.ready == WEFT_SETC_RDY_STROBED && mode_.slave);
}

bool Port::uses_ready_out() const {
  return mode_.ready == WEFT_SETC_RDY_HANDSHAKE ||
         (mode_.ready == WEFT_SETC_RDY_STROBED && !mode_.slave);
}

bool Port::meets_condition(uint32_t sample, bool earlier) const {
  switch (mode_.condition) {
    case WEFT_SETC_COND_EQ:
      return sample == mode_.data;
    case WEFT_SETC_COND_NEQ:
      return sample != mode_.data;
    case WEFT_SETC_COND_GR:
      return sample > mode_.data;
    case WEFT_SETC_COND_LS:
      return sample < mode_.data;
    case WEFT_SETC_COND_TRANSITION:
      return sample == mode_.data && earlier != (mode_.data != 0);
    default:
      return true;
  }
}

bool Port::input_ready() const {
  if (state_.output || !state_.full || (state_.timed && state_.stamp != state_.time)) return false;
  return !has_condition() ||
         (!mode_.buffered &&
          meets_condition(state_.transfer & low_mask(width()), state_.before_transfer));
}

bool Port::ready() const {
  return is_data_port() && (state_.output ? !state_.full : input_ready());
}

void Port::fired() {
  if (!input_ready()) return;
  state_.held = true;
  state_.timestamp = state_.stamp;
}

void Port::drop_stale_hold() { state_.held = state_.held && input_ready(); }

uint32_t Port::level() const { return pins_ ^ (mode_.inverted ? 1 : 0); }

Drive Port::drive() const {
  if (!in_use_ || (is_data_port() && !state_.driving)) return {};
  uint32_t out = state_.driven;
  if (mode_.role == WEFT_SETC_PORT_CLOCKPORT) {
    out = mode_.clock < core_.clock_blocks.size() && core_.clock_blocks[mode_.clock].level();
  } else if (mode_.role == WEFT_SETC_PORT_READYPORT) {
    out = mode_.ready_source != nullptr && mode_.ready_source->state_.ready_out;
  }
  if (mode_.inverted) out ^= 1;
  uint32_t enable = low_mask(width());
  if (mode_.drive == WEFT_SETC_DRIVE_PULL_UP) enable &= ~out;
  if (mode_.drive == WEFT_SETC_DRIVE_PULL_DOWN) enable &= out;
  return {out, enable};
}

void Port::clock_edges(Edges edges, bool ready_in) {
  if (!is_data_port()) return;
  const bool input_paused = core_.has_paused_input(*this);
  if (edges.fall) {
    count_edge();
    fall(input_paused);
  }
  if (mode_.samples_on_fall ? edges.fall : edges.rise) sample(ready_in, input_paused || armed());
}

void Port::turn_to_input() {
  if (mode_.direction == WEFT_SETC_DIR_AUTO) state_.output = state_.driving = false;
}

void Port::fall(bool input_paused) {
  State& s = state_;
  if (s.timed && s.count == s.time && (s.output || uses_ready_out())) {
    s.timed = false;
    s.groups = 0;
    if (s.output && !s.full) turn_to_input();
  }
  const bool may_send = !uses_ready_in() || s.ready_in;
  if (s.output && may_send) shift_out(input_paused);
  s.ready_out =
      uses_ready_out() && (s.output ? s.groups > 0 && may_send : !s.timed && s.groups < s.limit);
  drop_stale_hold();
}

void Port::shift_out(bool input_paused) {
  State& s = state_;
  if (s.groups > 0 && --s.groups > 0) {
    shift(0);
    s.driven = s.shift & low_mask(width());
  }
  if (s.groups > 0 || s.timed) return;
  if (s.full) {
    s.shift = s.transfer;
    s.driven = s.shift & low_mask(width());
    s.driving = true;
    s.groups = s.limit;
    s.limit = groups_per_transfer();
    s.timestamp = s.count;
    s.full = false;
  } else if (input_paused) {
    turn_to_input();
  }
}

void Port::sample(bool ready_in, bool has_waiter) {
  State& s = state_;
  s.ready_in = ready_in;
  if (s.output || (uses_ready_in() && !ready_in) ||
      (uses_ready_out() && (!s.ready_out || s.timed))) {
    return;
  }
  shift_in(has_waiter || (fixed_input() && has_condition()));
  drop_stale_hold();
}

void Port::shift_in(bool has_waiter) {
  State& s = state_;
  const bool frozen = input_ready() && (has_waiter || s.held);
  const bool hit = s.timed && s.count == s.time;
  const uint32_t value = level();
  shift(value);
  if (s.groups < 32 / width()) ++s.groups;  // A stalled port samples on while falls are lost.
  s.earlier_sample = s.newest_sample;
  s.newest_sample = value != 0;

  if (mode_.buffered && has_waiter && !frozen && meets_condition(value, s.earlier_sample) &&
      (hit || (!s.timed && has_condition()))) {
    s.groups = s.limit;
    s.full = false;
    mode_.condition = WEFT_SETC_COND_NONE;
  }
  if (hit) s.timed = false;

  const bool stalls = uses_ready_out() && s.full && !has_condition();
  if (s.groups < s.limit || stalls) return;
  if (frozen) {
    s.groups = 0;
  } else {
    capture();
  }
}

// Bits above the transfer width move too, which shows if SETTW then widens it.
void Port::shift(uint32_t group) {
  const unsigned top = mode_.transfer_width - width();
  state_.shift = (shift_right(state_.shift, width()) & ~(low_mask(width()) << top)) | group << top;
}

void Port::capture() {
  State& s = state_;
  s.transfer = s.shift;
  s.before_transfer = s.earlier_sample;
  s.full = true;
  s.stamp = s.count;
  s.groups = 0;
  s.limit = groups_per_transfer();
}

}  // namespace weft::model
