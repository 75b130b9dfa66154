#include <algorithm>
#include <utility>

#include "sim/model/bits.hpp"
#include "sim/model/resources/port.hpp"
#include "sim/model/resources/resources.hpp"

namespace weft::model {

bool Port::uses_ready_in() const {
  return settings_.handshake == WEFT_SETC_RDY_HANDSHAKE ||
         (settings_.handshake == WEFT_SETC_RDY_STROBED && settings_.slave);
}

bool Port::uses_ready_out() const {
  return settings_.handshake == WEFT_SETC_RDY_HANDSHAKE ||
         (settings_.handshake == WEFT_SETC_RDY_STROBED && !settings_.slave);
}

bool Port::meets_condition(uint32_t shifted_in) const {
  const uint32_t newest = shifted_in >> (32 - width());
  switch (settings_.condition) {
    case WEFT_SETC_COND_EQ:
      return newest == settings_.data;
    case WEFT_SETC_COND_NEQ:
      return newest != settings_.data;
    case WEFT_SETC_COND_GR:
      return newest > settings_.data;
    case WEFT_SETC_COND_LS:
      return newest < settings_.data;
    case WEFT_SETC_COND_TRANSITION:
      return newest == settings_.data && (shifted_in >> 30 & 1) != settings_.data;
    default:
      return true;
  }
}

uint32_t Port::with_sample(uint32_t level) const {
  return shift_right(state_.gathered, width()) | level << (32 - width());
}

bool Port::has_word() const {
  return state_.full && !state_.output && !state_.timed &&
         (!has_condition() || (!settings_.buffered && meets_condition(state_.received)));
}

bool Port::is_watched() const {
  return has_reader_ || armed_.now() || (fixed_input() && has_condition());
}

bool Port::peeks() const {
  return settings_.direction == WEFT_SETC_DIR_OUT ||
         (fixed_input() && !settings_.buffered && !has_condition() && !state_.timed &&
          !has_reader_);
}

// Whether the port is set up so that a program would want every word.
bool Port::is_stream() const {
  const bool has_own_clock = clock() != 0 && clock() < core_.clock_blocks.size();
  return word_groups() > 1 || uses_ready_in() ||
         (has_own_clock &&
          (settings_.buffered || core_.clock_blocks[clock()].source_port() != nullptr));
}

bool Port::ready() const { return is_data_port() && (state_.output ? !state_.full : has_word()); }

void Port::sense(uint32_t wire) {
  next_level_ = in_use_ ? line_.second ^ (settings_.invert ? 1 : 0) : 0;
  line_.second = line_.first;
  line_.first = settings_.pin_delay == 0 ? wire : line_.earlier[settings_.pin_delay - 1];
  std::shift_right(line_.earlier.begin(), line_.earlier.end(), 1);
  line_.earlier[0] = wire;
}

void Port::pick_edges() {
  next_edges_ = {};
  if (!in_use_ || !is_data_port() || clock() >= core_.clock_blocks.size()) return;
  const ClockBlock::Signals& next = core_.clock_blocks[clock()].next();
  next_edges_ = {.falls = next.falls,
                 .samples = !edges_.samples && (settings_.late ? next.falls : next.rises),
                 .clock_ready = next.ready};
}

void Port::begin_judging() {
  State& s = state_;
  has_reader_ = core_.has_paused_input(*this);
  const bool was_ready = ready();
  const uint16_t timestamp = s.timestamp;
  const bool event_retires = std::exchange(event_retires_, false);
  if (!has_word()) {
    s.held = false;
  } else if (event_retires) {
    s.held = true;
    s.timestamp = s.stamp;
  }
  if (s.loaded2) s.timestamp = s.stamp;
  if (s.loaded1) s.stamp = s.count;
  too_late_ = s.full && !s.output && s.timed && s.stamp == s.time;
  s.loaded2 = std::exchange(s.loaded1, false);
  word_moved_on_ = false;
  earlier_timestamp_ = at_start_.timestamp;
  at_start_ = {.timestamp = timestamp,
               .output = s.output,
               .waits = s.full && !has_condition() && (uses_ready_out() || (!s.timed && s.ended)),
               .frozen = has_word() && (is_watched() || s.held)};
  const bool foresees_word = next_edges_.samples && !s.output && !settings_.buffered && !s.timed &&
                             meets_condition(with_sample(next_level_));
  // Where the look-ahead has more to work out, the offers start a cycle later.
  const bool is_quick =
      foresees_word && !settings_.late && core_.clock_blocks[clock()].source_port() == nullptr;
  offers_anyway_ = early_offers_ > 0 || was_ready;
  offers_now_ = offers_anyway_ || is_quick;
  if (early_offers_ > 0) --early_offers_;
  if (foresees_word) early_offers_ = kEarlyOffers;
}

void Port::take_edges() {
  if (!in_use_) return;
  if (state_.whole) hand_over();
  if (edges_.falls) fall();
  if (edges_.samples) sample();
  if (too_late_) state_.timed = false;
}

void Port::drop_gathered() {
  state_.gathered_groups = 0;
  state_.whole = state_.ended = false;
}

void Port::hand_over() {
  State& s = state_;
  if (at_start_.waits) return;
  if ((s.full || at_start_.frozen) && !has_condition()) {
    const bool differs = (s.gathered ^ s.received) >> (32 - settings_.transfer_width) != 0;
    misses_.note_surplus_word(is_stream(), differs && !at_start_.frozen);
  }
  if (!at_start_.frozen) {
    s.received = s.gathered;
    s.full = true;
    s.stamp = s.count;
    word_moved_on_ = true;
  }
  drop_gathered();
}

void Port::turn_round() {
  if (settings_.direction == WEFT_SETC_DIR_AUTO) state_.output = state_.driving = false;
}

void Port::fall() {
  State& s = state_;
  ++s.count;
  if (s.timed) misses_.note_count(s.count, s.time, s.timestamp, core_.cycle);
  if (s.timed && s.count == s.time && (s.output || uses_ready_out())) {
    s.timed = false;
    s.left = 0;
    drop_gathered();
    if (s.output && !s.full) {
      misses_.note_time();
      turn_round();
    }
  }
  const bool may_send = s.ready_in || !uses_ready_in();
  if (s.output && may_send) shift_out();
  s.ready_out = uses_ready_out() && (s.output ? s.left > 0 && may_send : !s.timed && !s.whole);
}

void Port::shift_out() {
  State& s = state_;
  if (s.left > 0) --s.left;
  if (s.left > 0) {
    s.sending = shift_right(s.sending, width());
    s.group = s.sending & low_mask(width());
  } else if (!s.timed && s.full) {
    s.sending = s.to_send;
    s.group = s.sending & low_mask(width());
    s.left = std::exchange(s.out_limit, word_groups());
    s.full = false;
    s.driving = s.loaded1 = true;
  } else if (!s.timed && has_reader_) {
    turn_round();
  }
}

void Port::sample() {
  State& s = state_;
  s.ready_in = edges_.clock_ready;
  if (at_start_.output || s.whole || (uses_ready_in() && !s.ready_in) ||
      (uses_ready_out() && (s.timed || !s.ready_out))) {
    return;
  }
  s.gathered = with_sample(level_);
  ++s.gathered_groups;

  const bool hit = s.timed && s.count == s.time;
  const bool matches = settings_.buffered && has_condition() && meets_condition(s.gathered) &&
                       (hit || (is_watched() && !s.timed));
  if (matches) settings_.condition = WEFT_SETC_COND_NONE;
  if (hit) {
    s.timed = false;
    misses_.note_time();
  }
  if (hit || matches) s.full = false;
  if (s.gathered_groups >= s.in_limit || matches || (hit && !has_condition())) {
    s.whole = word_moved_on_ = true;
    s.in_limit = word_groups();
  }
}

void Port::drive(PinDrive& drive) const {
  uint32_t value = state_.group;
  if (settings_.role == WEFT_SETC_PORT_CLOCKPORT) {
    value =
        clock() < core_.clock_blocks.size() && core_.clock_blocks[clock()].present().high ? 1 : 0;
  } else if (settings_.role == WEFT_SETC_PORT_READYPORT) {
    value = settings_.ready_source != nullptr && settings_.ready_source->state_.ready_out ? 1 : 0;
  }
  if (settings_.invert) value ^= 1;

  uint32_t enable = in_use_ && (state_.driving || !is_data_port()) ? ~0U : 0;
  if (settings_.drive == WEFT_SETC_DRIVE_PULL_UP) enable &= ~value;
  if (settings_.drive == WEFT_SETC_DRIVE_PULL_DOWN) enable &= value;
  pins_.set(drive.out, value);
  pins_.set(drive.enable, enable);
}

void Port::end_cycle() {
  level_ = next_level_;
  edges_ = next_edges_;
  offered_event_ = offers_now_ && armed_.now();
  armed_.push(armed());
}

}  // namespace weft::model
