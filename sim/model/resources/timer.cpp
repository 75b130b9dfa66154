#include "sim/model/resources/timer.hpp"

#include <fmt/core.h>

#include "sim/model/resources/resources.hpp"

namespace weft::model {

void Timer::allocate(unsigned thread) {
  EventSource::allocate(thread);
  after_ = false;
  data_ = 0;
}

Fault Timer::check(const Request& request) const {
  using enum Opcode;
  return legal_if(request.op == In || request.op == Setd || request.op == Getd ||
                  request.op == Getts || request.op == Freer ||
                  request.is_setc(WEFT_SETC_COND_NONE) || request.is_setc(WEFT_SETC_COND_AFTER) ||
                  request.configures_events());
}

bool Timer::blocks(const Request& request) const { return request.op == Opcode::In && !ready(); }

WaitKind Timer::pause(const Request& request) {
  set_owner(request.thread);
  return WaitKind::Input;
}

uint32_t Timer::perform(const Request& request) {
  set_owner(request.thread);
  if (request.configures_events()) {
    configure_events(request);
  } else if (request.op == Opcode::Setc) {
    after_ = request.is_setc(WEFT_SETC_COND_AFTER);
  } else if (request.op == Opcode::Setd) {
    data_ = request.data;
  } else if (request.op == Opcode::Freer) {
    free();
  }
  // The count's upper part overlaps the lower by a bit, so that the two can be read in turn.
  if (request.op == Opcode::Getts) return core_.now >> 31;
  return request.op == Opcode::In ? core_.now : data_;
}

bool Timer::ready() const { return !after_ || static_cast<int32_t>(core_.now - data_) > 0; }

uint32_t Timer::ticks_until_ready() const { return data_ + 1 - core_.now; }

std::string Timer::name() const { return fmt::format("timer {}", number()); }

std::string Timer::status() const {
  return fmt::format("now {}{}{}", static_cast<uint32_t>(core_.now),
                     after_ ? fmt::format(", ready after {}", data_) : "", event_status());
}

}  // namespace weft::model
