#include "sim/model/resources/clock_block.hpp"

#include <fmt/core.h>

#include "sim/model/resources/resources.hpp"

namespace weft::model {

Fault ClockBlock::check(const Request& request) const {
  const auto names_one_bit_port = [&] {
    const Port* port = core_.find_port(request.data);
    return port != nullptr && port->in_use() && port->width() == 1;
  };
  switch (request.op) {
    case Opcode::Setc:
      return request.sets_in_use() ? Fault::None : check_setc(request.data);
    case Opcode::Setclk:
      return legal_if(!running() && (request.data == WEFT_CLOCK_SOURCE_REF ||
                                     request.data == WEFT_CLOCK_SOURCE_CORE ||
                                     (names_one_bit_port() && state_.divide == 0)));
    case Opcode::Setd:
      return legal_if(!running() && state_.source == nullptr);
    default:
      return legal_if(request.op == Opcode::Setrdy && names_one_bit_port());
  }
}

Fault ClockBlock::check_setc(uint32_t value) const {
  if (value == WEFT_SETC_RUN_STARTR) return legal_if(!state_.from_core_clock || state_.divide != 0);
  if (value == WEFT_SETC_RUN_STOPR) return Fault::None;
  const uint32_t mode = setc_without_count(value);
  return legal_if((mode == WEFT_SETC_RISE_DELAY || mode == WEFT_SETC_FALL_DELAY) && !running());
}

bool ClockBlock::blocks(const Request& request) const {
  if (!request.is_setc(WEFT_SETC_RUN_STOPR) || !running()) return false;
  return core_.lock_step ? (core_.hints.clocks_high >> number() & 1) != 0 : source_level();
}

uint32_t ClockBlock::perform(const Request& request) {
  switch (request.op) {
    case Opcode::Setclk:
      state_.source = core_.find_port(request.data);
      state_.from_core_clock = request.data == WEFT_CLOCK_SOURCE_CORE;
      break;
    case Opcode::Setd:
      state_.divide = request.data;
      break;
    case Opcode::Setrdy:
      state_.ready_port = core_.find_port(request.data);
      break;
    default:
      setc(request.data);
  }
  return 0;
}

void ClockBlock::setc(uint32_t value) {
  if (value == WEFT_SETC_INUSE_ON || value == WEFT_SETC_INUSE_OFF) {
    in_use_ = value == WEFT_SETC_INUSE_ON;
    state_ = {};
  } else if (value == WEFT_SETC_RUN_STARTR) {
    state_.running = true;
    state_.started = core_.cycle;
    state_.source_level = source_level();
    for (Port& port : core_.ports) {
      if (port.clock() == number()) port.restart_count();
    }
  } else if (value == WEFT_SETC_RUN_STOPR) {
    state_.running = state_.level = false;
    state_.rise.due = state_.fall.due = std::nullopt;
  } else {
    Delay& delay = setc_without_count(value) == WEFT_SETC_RISE_DELAY ? state_.rise : state_.fall;
    delay.cycles = setc_count(value);
  }
}

bool ClockBlock::ready_in() const {
  return state_.ready_port == nullptr || state_.ready_port->level() != 0;
}

unsigned ClockBlock::half_period() const {
  if (state_.source != nullptr) return 0;
  if (state_.from_core_clock) return state_.divide;
  return state_.divide == 0 ? 1 : state_.divide * kCyclesPerTick;
}

bool ClockBlock::source_level() const {
  if (state_.source != nullptr) return state_.source->level() != 0;
  return ((core_.cycle - state_.started) / half_period() & 1) != 0;
}

Edges ClockBlock::generate() {
  const bool level = source_level();
  if (level != state_.source_level) {
    Delay& delay = level ? state_.rise : state_.fall;
    delay.due = core_.cycle + delay.cycles;
    state_.source_level = level;
  }
  const Edges edges{state_.rise.due == core_.cycle, state_.fall.due == core_.cycle};
  if (edges.rise != edges.fall) state_.level = edges.rise;
  return edges;
}

std::string ClockBlock::name() const { return fmt::format("clock block {}", number()); }

std::string ClockBlock::status() const {
  return fmt::format("{}, {}", running() ? "running" : "stopped",
                     state_.source != nullptr ? "from " + state_.source->name()
                                              : fmt::format("period {} cycles", 2 * half_period()));
}

}  // namespace weft::model
