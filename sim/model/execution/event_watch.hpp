// In which cycles of a free run something is pending for each thread, and what would fire. These
// are the rules of "Cycle by cycle" in docs/resources.md.
#pragma once

#include <array>
#include <vector>

#include "sim/model/execution/channel_timing.hpp"

namespace weft::model {

class EventWatch {
 public:
  EventWatch(const Resources& core, const ChannelTiming& channels)
      : core_(core), channels_(channels) {}

  // To be called at the start of each cycle in which anything may have changed, and of `next_look`.
  void look() {
    if (!is_idle()) look_closely();
  }
  bool is_idle() const {
    return is_idle_ && core_.enabled_sources().empty() && core_.port_cycle.offers() == 0;
  }
  uint64_t next_look() const { return next_look_; }

  // These give sets of threads. A cycle must be one of the last few, up to that of the last look.
  uint32_t pending_in(uint64_t cycle) const { return cycle_at(cycle).pending; }
  uint32_t pending_lately() const { return pending_lately_; }
  // What fires in a thread if its event acts now. With none, the attempt is void.
  EventSource* source_to_take(unsigned thread) const;

 private:
  static constexpr unsigned kRemembered = 8;  // cycles

  // The event logic sees what an instruction did only when it has retired.
  struct Settings {
    struct Enabled {
      EventSource* source = nullptr;
      uint8_t owner = 0;
      bool interrupts = false;
      bool was_ready = false;

      bool operator==(const Enabled&) const = default;
    };

    std::vector<Enabled> sources;  // in order of rank
    uint32_t with_eeble = 0;
    uint32_t with_ieble = 0;

    bool operator==(const Settings&) const = default;
  };

  // Threads with an enabled timer or channel end that is ready.
  struct Called {
    uint32_t by_event = 0;
    uint32_t by_interrupt = 0;

    bool operator==(const Called&) const = default;
  };

  // What a thread would choose to take. The first kind that it has wins.
  struct Choice {
    enum class Kind : uint8_t { kPortInterrupt, kOtherInterrupt, kEvent, kNothing };

    Kind kind = Kind::kNothing;
    EventSource* source = nullptr;
  };

  struct Cycle {
    uint32_t pending = 0;
    uint32_t with_eeble = 0;
    uint32_t with_ieble = 0;
    std::array<Choice, kMaxThreads> choices{};
  };

  const Cycle& cycle_at(uint64_t cycle) const {
    return cycles_[std::min(cycle, looked_in_) % kRemembered];
  }
  void look_closely();
  void catch_up();
  void judge_cycle();
  Called choose(Cycle& now) const;
  void read_settings();

  const Resources& core_;
  const ChannelTiming& channels_;
  Settings seen_;    // in the cycle of the last look
  Settings coming_;  // in the one after
  Called sampled_;   // as of the last even cycle for events, and the last odd one for interrupts
  // Sets of threads, as of the last look.
  uint32_t listening_ = 0;     // They have EEBLE or IEBLE, and are neither parked nor released.
  uint32_t interrupted_ = 0;   // by a timer or channel end, listening or not
  uint32_t pending_next_ = 0;  // for the same reason, or by an event of one
  uint32_t pending_lately_ = 0;
  std::array<Cycle, kRemembered> cycles_{};
  uint64_t looked_in_ = 0;
  uint64_t next_look_ = kNever;
  bool is_sampling_behind_ = false;
  bool is_idle_ = true;  // Nothing is enabled, and nothing is remembered.
};

}  // namespace weft::model
