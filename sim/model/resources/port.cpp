#include "sim/model/resources/port.hpp"

#include <fmt/core.h>

#include "sim/model/bits.hpp"
#include "sim/model/resources/resources.hpp"
#include "tools/system/pins.hpp"

namespace weft::model {
namespace {

constexpr uint32_t kMaxPinDelay = 5;

}  // namespace

Port::Port(Resources& owner, uint32_t identifier, unsigned index, bool plain)
    : EventSource(owner, identifier),
      index_(index),
      plain_(plain),
      pins_(system::port_signal(identifier).first_pin, width()) {}

Fault Port::check(const Request& request) const {
  using enum Opcode;
  if (request.sets_in_use() || request.configures_events()) return Fault::None;
  switch (request.op) {
    case Setc:
      return legal_if(allows_setc(request.data));
    case Out:
    case Outshr:
      return legal_if(!fixed_input());
    case Outpw:
      return legal_if(!fixed_input() && allows_bit_count(request.bit_count));
    case Inpw:
      return legal_if(allows_bit_count(request.bit_count));
    case Setpsc:
      return legal_if(allows_bit_count(request.data));
    case Settw:
      return legal_if(request.data == width() ||
                      (settings_.buffered && request.data > width() &&
                       (request.data == 4 || request.data == 8 || request.data == 32)));
    case Endin:
      return legal_if(settings_.buffered && !(is_data_port() && state_.output));
    case Setclk:
      return legal_if((request.data & 0xFF) == WEFT_TYPE_CLOCK &&
                      core_.find(request.data) != nullptr);
    case Setrdy: {
      const Port* source = core_.find_port(request.data);
      return legal_if(width() == 1 && source != nullptr && source->in_use());
    }
    default:
      return legal_if(request.op == In || request.op == Inshr || request.op == Peek ||
                      request.op == Setd || request.op == Getd || request.op == Setpt ||
                      request.op == Clrpt || request.op == Getts || request.op == Syncr);
  }
}

bool Port::allows_bit_count(uint32_t bits) const {
  return settings_.buffered && bits != 0 && bits % width() == 0 && bits <= settings_.transfer_width;
}

bool Port::allows_setc(uint32_t value) const {
  switch (value) {
    case WEFT_SETC_COND_GR:
    case WEFT_SETC_COND_LS:
      return width() > 1;
    case WEFT_SETC_COND_TRANSITION:
    case WEFT_SETC_INV_INVERT:
    case WEFT_SETC_PORT_CLOCKPORT:
    case WEFT_SETC_PORT_READYPORT:
      return width() == 1;
    case WEFT_SETC_RDY_STROBED:
    case WEFT_SETC_RDY_HANDSHAKE:
      return settings_.buffered;
    case WEFT_SETC_BUF_BUFFERS:
      return !plain_;
    case WEFT_SETC_BUF_NOBUFFERS:
      return settings_.transfer_width == width() && settings_.handshake == WEFT_SETC_RDY_NOREADY;
    case WEFT_SETC_COND_NONE:
    case WEFT_SETC_COND_EQ:
    case WEFT_SETC_COND_NEQ:
    case WEFT_SETC_DRIVE_DRIVE:
    case WEFT_SETC_DRIVE_PULL_UP:
    case WEFT_SETC_DRIVE_PULL_DOWN:
    case WEFT_SETC_DIR_AUTO:
    case WEFT_SETC_DIR_IN:
    case WEFT_SETC_DIR_OUT:
    case WEFT_SETC_RUN_CLRBUF:
    case WEFT_SETC_MS_MASTER:
    case WEFT_SETC_MS_SLAVE:
    case WEFT_SETC_RDY_NOREADY:
    case WEFT_SETC_SDELAY_NOSDELAY:
    case WEFT_SETC_SDELAY_SDELAY:
    case WEFT_SETC_PORT_DATAPORT:
    case WEFT_SETC_INV_NOINVERT:
      return true;
    default:
      return setc_without_count(value) == WEFT_SETC_PIN_DELAY && setc_count(value) <= kMaxPinDelay;
  }
}

bool Port::blocks(const Request& request) const {
  using enum Opcode;
  if (!is_data_port()) return false;
  switch (request.op) {
    case In:
    case Inshr:
    case Inpw:
      return !peeks() && !has_word();
    case Out:
    case Outshr:
    case Outpw:
    case Setpsc:
    case Setpt:
      return full_output();
    case Syncr:
      return state_.output && (state_.full || state_.left > 0);
    case Setclk:
      return full_output() && !state_.timed && clock() == 0 && core_.clock_blocks[0].running();
    default:
      return false;
  }
}

WaitKind Port::pause(const Request& request) {
  set_owner(request.thread);
  core_.port_cycle.defer_write(*this, request, true);
  return Resource::pause(request);
}

// Step 2. What an instruction writes waits for `write`, after this cycle's edges.
uint32_t Port::perform(const Request& request) {
  using enum Opcode;
  if (request.op != Peek) set_owner(request.thread);
  core_.port_cycle.defer_write(*this, request, false);
  misses_.begin(core_.threads[request.thread].pc);
  const unsigned word_bits = settings_.transfer_width;
  switch (request.op) {
    case In:
    case Inpw:
      return input();
    case Inshr:
      if (!is_data_port()) return 0;
      if (peeks()) return shift_right(request.data, width()) | level_ << (32 - width());
      return shift_right(request.data, word_bits) | input() << (32 - word_bits);
    case Outshr:
      return shift_right(request.data, word_bits);
    case Peek:
      return level_;
    case Getd:
      return settings_.data;
    case Getts:
      return earlier_timestamp_;
    case Endin:
      return end_input();
    default:
      return 0;
  }
}

uint32_t Port::input() {
  if (!is_data_port()) return 0;
  if (peeks()) return level_;
  state_.timestamp = state_.stamp;
  state_.full = state_.held = false;
  state_.out_limit = word_groups();
  return state_.received >> (32 - settings_.transfer_width);
}

uint32_t Port::end_input() {
  State& s = state_;
  if (!is_data_port()) return 0;
  at_start_.waits |= s.full && !has_condition() && !s.timed;
  if (!s.full || s.gathered_groups != 0) s.whole = s.ended = true;
  return width() * s.gathered_groups + (s.full ? settings_.transfer_width : 0);
}

void Port::write(const Request& request, bool paused) {
  using enum Opcode;
  early_offers_ = 0;
  offers_now_ = offers_anyway_;
  if (paused) {
    if (request.op == Inpw && !word_moved_on_) state_.in_limit = request.bit_count / width();
    return;
  }
  misses_.end(request, core_.cycle);
  if (fixed_input() && (request.op == Setc || request.op == Setd || request.op == Setv)) {
    state_.full = false;
  }
  if (request.configures_events()) return configure_events(request);
  switch (request.op) {
    case Out:
    case Outshr:
      output(request.data);
      break;
    case Outpw:
      output(request.data);
      if (is_data_port()) state_.out_limit = request.bit_count / width();
      break;
    case Endin:
      if (is_data_port()) state_.in_limit = word_groups();
      break;
    case Setpsc:
      state_.in_limit = state_.out_limit = request.data / width();
      break;
    case Settw:
      settings_.transfer_width = request.data;
      state_.in_limit = state_.out_limit = word_groups();
      break;
    case Setpt:
      state_.time = request.data;
      state_.timed = true;
      break;
    case Clrpt:
      state_.timed = state_.held = false;
      break;
    case Setd:
      settings_.data = request.data & low_mask(width());
      break;
    case Setclk:
      settings_.clock = request.data >> 8;
      restart_count();
      cancel_next_edges();
      break;
    case Setrdy:
      settings_.ready_source = core_.find_port(request.data);
      break;
    case Setc:
      if (request.data == WEFT_SETC_INUSE_ON) allocate(request.thread);
      setc(request.data);
      break;
    default:
      break;
  }
}

void Port::output(uint32_t value) {
  if (!is_data_port()) return;
  if (!state_.output) drop_gathered();
  state_.output = state_.full = true;
  state_.to_send = value;
  state_.in_limit = word_groups();
}

void Port::reset(bool on) {
  if (!on) free();
  settings_ = {.transfer_width = static_cast<uint8_t>(width())};
  state_ = {};
  line_.earlier = {};
  cancel_next_edges();
  core_.restart_waiters(*this);
  core_.port_cycle.note_reset(*this);
}

void Port::setc(uint32_t value) {
  switch (value) {
    case WEFT_SETC_INUSE_ON:
    case WEFT_SETC_INUSE_OFF:
      reset(value == WEFT_SETC_INUSE_ON);
      break;
    case WEFT_SETC_COND_NONE:
    case WEFT_SETC_COND_EQ:
    case WEFT_SETC_COND_NEQ:
    case WEFT_SETC_COND_GR:
    case WEFT_SETC_COND_LS:
    case WEFT_SETC_COND_TRANSITION:
      settings_.condition = value;
      break;
    case WEFT_SETC_DRIVE_DRIVE:
    case WEFT_SETC_DRIVE_PULL_UP:
    case WEFT_SETC_DRIVE_PULL_DOWN:
      settings_.drive = value;
      break;
    case WEFT_SETC_DIR_AUTO:
      settings_.direction = value;
      break;
    case WEFT_SETC_DIR_IN:
    case WEFT_SETC_DIR_OUT:
      settings_.direction = value;
      state_.output = state_.driving = value == WEFT_SETC_DIR_OUT;
      state_.full = false;
      state_.left = 0;
      drop_gathered();
      break;
    case WEFT_SETC_RUN_CLRBUF:
      state_.full = state_.held = state_.ready_out = false;
      state_.left = 0;
      state_.out_limit = word_groups();
      state_.output = state_.driving;
      drop_gathered();
      break;
    case WEFT_SETC_MS_MASTER:
    case WEFT_SETC_MS_SLAVE:
      settings_.slave = value == WEFT_SETC_MS_SLAVE;
      break;
    case WEFT_SETC_BUF_NOBUFFERS:
    case WEFT_SETC_BUF_BUFFERS:
      settings_.buffered = value == WEFT_SETC_BUF_BUFFERS;
      break;
    case WEFT_SETC_RDY_NOREADY:
    case WEFT_SETC_RDY_STROBED:
    case WEFT_SETC_RDY_HANDSHAKE:
      settings_.handshake = value;
      break;
    case WEFT_SETC_SDELAY_NOSDELAY:
    case WEFT_SETC_SDELAY_SDELAY:
      settings_.late = value == WEFT_SETC_SDELAY_SDELAY;
      break;
    case WEFT_SETC_PORT_DATAPORT:
    case WEFT_SETC_PORT_CLOCKPORT:
    case WEFT_SETC_PORT_READYPORT:
      settings_.role = value;
      break;
    case WEFT_SETC_INV_NOINVERT:
    case WEFT_SETC_INV_INVERT:
      settings_.invert = value == WEFT_SETC_INV_INVERT;
      break;
    default:
      settings_.pin_delay = setc_count(value);
  }
}

std::string Port::name() const {
  constexpr std::string_view kOneBitLetters = "BCADFGEHJKILMNOP";
  const bool irregular = width() == 1 && number() < kOneBitLetters.size();
  return fmt::format("port {}{}", width(),
                     irregular ? kOneBitLetters[number()] : static_cast<char>('A' + number()));
}

std::string Port::status() const {
  std::string text =
      fmt::format("{} on clock block {}, count {}, pins {:#x}", state_.output ? "output" : "input",
                  settings_.clock, state_.count, level_);
  if (state_.full) {
    const uint32_t received = state_.received >> (32 - settings_.transfer_width);
    text += fmt::format(", holds {:#x}", state_.output ? state_.to_send : received);
  }
  if (state_.timed) text += fmt::format(", timed for {}", state_.time);
  if (has_condition())
    text += fmt::format(", condition {:#x} on {:#x}", settings_.condition, settings_.data);
  return text + event_status();
}

}  // namespace weft::model
