#include "sim/model/resources/clock_block.hpp"

#include <fmt/core.h>

#include <algorithm>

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
      return legal_if(!was_running_ && (request.data == WEFT_CLOCK_SOURCE_REF ||
                                        request.data == WEFT_CLOCK_SOURCE_CORE ||
                                        (names_one_bit_port() && state_.divide == 0)));
    case Opcode::Setd:
      return legal_if(!was_running_ && state_.source == nullptr);
    default:
      return legal_if(request.op == Opcode::Setrdy && names_one_bit_port());
  }
}

Fault ClockBlock::check_setc(uint32_t value) const {
  if (value == WEFT_SETC_RUN_STARTR) return legal_if(!state_.from_core_clock || state_.divide != 0);
  if (value == WEFT_SETC_RUN_STOPR) return Fault::None;
  const uint32_t mode = setc_without_count(value);
  return legal_if((mode == WEFT_SETC_RISE_DELAY || mode == WEFT_SETC_FALL_DELAY) && !was_running_);
}

bool ClockBlock::blocks(const Request& request) const {
  return request.is_setc(WEFT_SETC_RUN_STOPR) && present_.high;
}

WaitKind ClockBlock::pause(const Request& request) {
  core_.port_cycle.defer_write(*this, request, true);
  return WaitKind::Output;
}

uint32_t ClockBlock::perform(const Request& request) {
  core_.port_cycle.defer_write(*this, request, false);
  return 0;
}

void ClockBlock::write(const Request& request) {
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
}

void ClockBlock::setc(uint32_t value) {
  const uint32_t mode = setc_without_count(value);
  if (mode == WEFT_SETC_RISE_DELAY || mode == WEFT_SETC_FALL_DELAY) {
    (mode == WEFT_SETC_RISE_DELAY ? state_.rise : state_.fall).cycles = setc_count(value);
    return;
  }
  state_.running = value == WEFT_SETC_RUN_STARTR;
  if (state_.running) {
    state_.elapsed = state_.rise.until = state_.fall.until = 0;
    state_.phase = state_.source != nullptr && state_.source->next_level() != 0;
  } else if (value != WEFT_SETC_RUN_STOPR) {
    in_use_ = value == WEFT_SETC_INUSE_ON;
    state_ = {};
  }
  next_ = {.ready = next_.ready};
  for (Port& port : core_.ports) {
    if (port.clock() != number()) continue;
    port.cancel_next_edges();
    if (state_.running) port.restart_count();
  }
}

unsigned ClockBlock::half_period() const {
  if (state_.from_core_clock) return state_.divide;
  return state_.divide == 0 ? 1 : 2 * state_.divide;
}

bool ClockBlock::Delay::pass(bool edge) {
  const bool leaves = cycles == 0 ? edge : until == 1;
  until = edge ? cycles : std::max(until - 1, 0);
  return leaves;
}

bool ClockBlock::source_ticks(uint64_t cycle) const {
  if (state_.from_core_clock) return true;
  // Undivided, the block keeps to the reference clock's own phase.
  const bool awaits_rise = state_.divide == 0 && !state_.phase;
  return awaits_rise ? core_.reference.rises_in(cycle) : core_.reference.steps_in(cycle);
}

void ClockBlock::look_ahead(uint64_t cycle) {
  State& s = state_;
  was_running_ = s.running;
  next_ = {.ready = s.ready_port == nullptr || s.ready_port->next_level() != 0};
  if (s.running && !present_.high && core_.port_cycle.a_block_has_waiter() &&
      core_.has_paused_thread(*this))
    s.running = false;
  if (!s.running) return;

  const bool was = s.phase;
  if (s.source != nullptr) {
    s.phase = s.source->next_level() != 0;
  } else if (source_ticks(cycle) && ++s.elapsed == half_period()) {
    s.phase = !s.phase;
    s.elapsed = 0;
  }
  next_.rises = s.rise.pass(s.phase && !was);
  next_.falls = s.fall.pass(!s.phase && was);
  next_.high = !next_.falls && (present_.high || next_.rises);
}

// Once its delays have filled, a block does the same in every period.
void ClockBlock::pass_time(uint64_t from, uint64_t to) {
  const uint64_t cycles_per_tick = state_.from_core_clock ? 1 : core_.reference.cycles_per_step();
  const uint64_t period = state_.source != nullptr ? 1 : 2 * half_period() * cycles_per_tick;
  const uint64_t settling = std::max(state_.rise.cycles, state_.fall.cycles) + 2 * period;
  if (!running() && !present_.high) return;
  if (period != 0 && to - from > settling) from += (to - from - settling) / period * period;
  for (; from < to; ++from) {
    look_ahead(from);
    end_cycle();
  }
}

std::string ClockBlock::name() const { return fmt::format("clock block {}", number()); }

std::string ClockBlock::status() const {
  return fmt::format(
      "{}, {}", running() ? "running" : "stopped",
      state_.source != nullptr
          ? "from " + state_.source->name()
          : fmt::format("period {} cycles",
                        2 * half_period() *
                            (state_.from_core_clock ? 1 : core_.reference.cycles_per_step())));
}

}  // namespace weft::model
