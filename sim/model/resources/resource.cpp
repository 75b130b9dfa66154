#include "sim/model/resources/resource.hpp"

#include <fmt/core.h>

#include "sim/model/bits.hpp"
#include "sim/model/resources/resources.hpp"

namespace weft::model {

bool Request::sets_in_use() const {
  return is_setc(WEFT_SETC_INUSE_ON) || is_setc(WEFT_SETC_INUSE_OFF);
}

WaitKind Resource::pause(const Request& request) {
  return request.is_input() ? WaitKind::Input : WaitKind::Output;
}

void EventSource::allocate(unsigned thread) {
  Resource::allocate(thread);
  set_enabled(false);
  vector_ = 0;
  environment_.reset();
  interrupts_ = false;
  set_owner(thread);
}

void EventSource::set_owner(unsigned thread) {
  if (taken_in_ != core_.cycle) earlier_owner_ = owner_;
  owner_ = thread;
  taken_in_ = core_.cycle;
}

void EventSource::free() {
  taken_in_ = core_.cycle;
  set_enabled(false);
  in_use_ = false;
}

void EventSource::set_enabled(bool enabled) {
  if (enabled != enabled_) core_.list_enabled(*this, enabled);
  enabled_ = enabled;
}

bool EventSource::armed() const {
  return enabled_ &&
         (core_.threads[owner_].sr & bit(interrupts_ ? WEFT_SR_IEBLE : WEFT_SR_EEBLE)) != 0;
}

uint32_t EventSource::handler() const { return core_.vector_base | vector_; }

uint32_t EventSource::event_data() const {
  return environment_ ? core_.vector_base | *environment_ : id();
}

void EventSource::configure_events(const Request& request) {
  switch (request.op) {
    case Opcode::Setv:
      vector_ = request.data & ~1U;
      break;
    case Opcode::Setev:
      environment_ = request.data;
      break;
    case Opcode::Eet:
      set_enabled(request.data != 0);
      break;
    default:
      interrupts_ = request.is_setc(WEFT_SETC_IE_MODE_INTERRUPT);
  }
}

std::string EventSource::event_status() const {
  if (!enabled_) return "";
  return fmt::format(", {} thread {} at {:#x}", interrupts_ ? "interrupts" : "raises events in",
                     owner_, handler());
}

}  // namespace weft::model
