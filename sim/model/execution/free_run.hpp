// Runs a core with no RTL to follow. Each thread has its own time, and may get a little ahead of
// the core's on plain instructions. Everything else happens in order of time.
#pragma once

#include "sim/model/core.hpp"
#include "sim/model/execution/pin_stepper.hpp"
#include "sim/model/machine.hpp"

namespace weft::model {

class FreeRun {
 public:
  explicit FreeRun(Machine& machine) : machine_(machine), core_(machine.resources), pins_(core_) {}

  Stop run(uint64_t until);
  std::optional<uint64_t> next_activity() const;
  void attach(PinDevices* devices) { pins_.attach(devices); }
  // To be called when anything but `run` changes the core.
  void disturb() { stale_ = true; }

 private:
  static constexpr uint64_t kNever = ~uint64_t{0};

  void refresh();
  bool can_wake(const Thread& thread) const;
  bool wake_sleepers();
  void share_pipeline();
  uint64_t next_timer() const;
  bool waits_on(uint32_t type) const;
  Thread* earliest();
  void advance(uint64_t target);
  bool run_slice(Thread& thread, uint64_t until);
  std::optional<Stop> run_one(Thread& thread, EventSource* source);

  Machine& machine_;
  Resources& core_;
  PinStepper pins_;
  bool stale_ = true;
  uint64_t timer_due_ = kNever;
  // In fractions of a cycle: when each thread issues next, and how long each class takes to.
  std::array<uint64_t, kMaxThreads> due_{};
  uint32_t timed_cost_ = 0;
  uint32_t burst_cost_ = 0;
};

}  // namespace weft::model
