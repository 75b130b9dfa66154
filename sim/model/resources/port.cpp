#include "sim/model/resources/port.hpp"

#include <fmt/core.h>

#include "sim/model/bits.hpp"
#include "sim/model/resources/resources.hpp"

namespace weft::model {
namespace {

constexpr uint32_t kMaxPinDelay = 5;

}  // namespace

void Port::allocate(unsigned thread) {
  EventSource::allocate(thread);
  mode_ = {};
  mode_.transfer_width = width();
  state_ = {};
  core_.ports_in_use |= bit(index_);
}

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
                      (mode_.buffered && request.data > width() &&
                       (request.data == 4 || request.data == 8 || request.data == 32)));
    case Endin:
      return legal_if(mode_.buffered && !(is_data_port() && state_.output));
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
  return mode_.buffered && bits != 0 && bits % width() == 0 && bits <= mode_.transfer_width;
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
      return mode_.buffered;
    case WEFT_SETC_BUF_NOBUFFERS:
      return mode_.transfer_width == width() && mode_.ready == WEFT_SETC_RDY_NOREADY;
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
    case WEFT_SETC_BUF_BUFFERS:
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

bool Port::input_reads_pins() const {
  return mode_.direction == WEFT_SETC_DIR_OUT ||
         (fixed_input() && !mode_.buffered && !state_.timed && !has_condition());
}

bool Port::blocks(const Request& request) const {
  using enum Opcode;
  if (!is_data_port()) return false;
  const bool output_pending = state_.output && state_.full;
  switch (request.op) {
    case In:
    case Inshr:
    case Inpw:
      return !input_reads_pins() && !input_ready();
    case Out:
    case Outshr:
    case Outpw:
    case Setpsc:
    case Setpt:
      return output_pending;
    case Syncr:
      return output_pending || (state_.output && state_.groups > 0);
    case Setclk:
      return output_pending && !state_.timed && mode_.clock == 0 && core_.clock_blocks[0].running();
    default:
      return false;
  }
}

WaitKind Port::pause(const Request& request) {
  owner_ = request.thread;
  if (request.op == Opcode::Inpw) state_.limit = request.bit_count / width();
  return Resource::pause(request);
}

uint32_t Port::perform(const Request& request) {
  if (request.op != Opcode::Peek) owner_ = request.thread;
  if (fixed_input() &&
      (request.op == Opcode::Setc || request.op == Opcode::Setd || request.op == Opcode::Setv)) {
    state_.full = false;
  }
  if (request.sets_in_use()) core_.restart_waiters(*this);
  uint32_t result = 0;
  if (request.configures_events()) {
    configure_events(request);
  } else {
    result = apply(request);
  }
  drop_stale_hold();
  return result;
}

uint32_t Port::apply(const Request& request) {
  using enum Opcode;
  switch (request.op) {
    case In:
    case Inpw:
      return input();
    case Inshr:
      if (!is_data_port()) return 0;
      return shift_right(request.data, mode_.transfer_width) | input()
                                                                   << (32 - mode_.transfer_width);
    case Outpw:
      output(request.data);
      if (is_data_port()) state_.limit = request.bit_count / width();
      break;
    case Out:
    case Outshr:
      output(request.data);
      return shift_right(request.data, mode_.transfer_width);
    case Peek:
      return level();
    case Endin:
      return end_input();
    case Getts:
      return state_.timestamp;
    case Getd:
      return mode_.data;
    case Setd:
      mode_.data = request.data & low_mask(width());
      break;
    case Setpsc:
      state_.limit = request.data / width();
      break;
    case Settw:
      mode_.transfer_width = request.data;
      state_.limit = groups_per_transfer();
      break;
    case Setpt:
      state_.time = request.data;
      state_.timed = true;
      break;
    case Clrpt:
      state_.timed = state_.held = false;
      break;
    case Setclk:
      mode_.clock = request.data >> 8;
      state_.count = 0;
      break;
    case Setrdy:
      mode_.ready_source = core_.find_port(request.data);
      break;
    case Setc:
      if (request.data == WEFT_SETC_INUSE_ON) {
        allocate(request.thread);
      } else {
        setc(request.data);
      }
      break;
    default:
      break;
  }
  return 0;
}

uint32_t Port::input() {
  if (!is_data_port()) return 0;
  if (input_reads_pins()) return level();
  const uint32_t value = state_.transfer & low_mask(mode_.transfer_width);
  state_.timestamp = state_.stamp;
  state_.held = state_.timed = state_.full = false;
  if (state_.groups >= state_.limit) capture();
  return value;
}

void Port::output(uint32_t value) {
  if (!is_data_port()) return;
  if (!state_.output) state_.groups = 0;
  state_.output = state_.full = true;
  state_.transfer = value;
}

uint32_t Port::end_input() {
  if (!is_data_port()) return 0;
  const uint32_t bits = width() * (state_.groups + (state_.full ? groups_per_transfer() : 0));
  if (!state_.full) {
    capture();
  } else if (state_.groups > 0) {
    state_.limit = state_.groups;
  }
  return bits;
}

void Port::setc(uint32_t value) {
  switch (value) {
    case WEFT_SETC_INUSE_OFF:
      free();
      mode_ = {};
      state_ = {};
      core_.ports_in_use &= ~bit(index_);
      break;
    case WEFT_SETC_COND_NONE:
    case WEFT_SETC_COND_EQ:
    case WEFT_SETC_COND_NEQ:
    case WEFT_SETC_COND_GR:
    case WEFT_SETC_COND_LS:
    case WEFT_SETC_COND_TRANSITION:
      mode_.condition = value;
      break;
    case WEFT_SETC_DRIVE_DRIVE:
    case WEFT_SETC_DRIVE_PULL_UP:
    case WEFT_SETC_DRIVE_PULL_DOWN:
      mode_.drive = value;
      break;
    case WEFT_SETC_DIR_AUTO:
    case WEFT_SETC_DIR_IN:
    case WEFT_SETC_DIR_OUT:
      fix_direction(value);
      break;
    case WEFT_SETC_RUN_CLRBUF:
      state_.full = state_.held = state_.ready_out = false;
      state_.groups = 0;
      state_.output &= state_.driving;
      break;
    case WEFT_SETC_MS_MASTER:
    case WEFT_SETC_MS_SLAVE:
      mode_.slave = value == WEFT_SETC_MS_SLAVE;
      break;
    case WEFT_SETC_BUF_NOBUFFERS:
    case WEFT_SETC_BUF_BUFFERS:
      mode_.buffered = value == WEFT_SETC_BUF_BUFFERS;
      break;
    case WEFT_SETC_RDY_NOREADY:
    case WEFT_SETC_RDY_STROBED:
    case WEFT_SETC_RDY_HANDSHAKE:
      mode_.ready = value;
      break;
    case WEFT_SETC_SDELAY_NOSDELAY:
    case WEFT_SETC_SDELAY_SDELAY:
      mode_.samples_on_fall = value == WEFT_SETC_SDELAY_SDELAY;
      break;
    case WEFT_SETC_PORT_DATAPORT:
    case WEFT_SETC_PORT_CLOCKPORT:
    case WEFT_SETC_PORT_READYPORT:
      mode_.role = value;
      break;
    case WEFT_SETC_INV_NOINVERT:
    case WEFT_SETC_INV_INVERT:
      mode_.inverted = value == WEFT_SETC_INV_INVERT;
      break;
    default:
      mode_.pin_delay = setc_count(value);
  }
}

void Port::fix_direction(uint32_t value) {
  mode_.direction = value;
  if (value == WEFT_SETC_DIR_AUTO) return;
  state_.output = state_.driving = value == WEFT_SETC_DIR_OUT;
  state_.full = false;
  state_.groups = 0;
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
                  mode_.clock, state_.count, pins_);
  if (state_.full) text += fmt::format(", holds {:#x}", state_.transfer);
  if (state_.timed) text += fmt::format(", timed for {}", state_.time);
  if (has_condition())
    text += fmt::format(", condition {:#x} on {:#x}", mode_.condition, mode_.data);
  return text + event_status();
}

}  // namespace weft::model
