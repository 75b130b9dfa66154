// The scheduler's rules for the commonest case, in which they come to very little: each timed
// thread keeps its place in the period, and at most one burst thread has the slots between. It is
// small enough for the host's registers.
#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/model/bits.hpp"
#include "sim/model/config.hpp"

namespace weft::model {

class SteadyTurns {
 public:
  // The next slot that goes to a thread, and that thread.
  uint64_t slot() const { return std::min(next_timed_, burst_ready_); }
  unsigned thread() const { return is_bursts_turn() ? burst_ : next_timed_thread(); }

  // How many plain instructions it can issue from there, before a later `end` and any other's turn.
  // A burst thread takes one cycle and two in turn.
  uint64_t issues_before(uint64_t end) const {
    if (!is_bursts_turn()) return is_alone_ ? 1 + (end - next_timed_ - 1) / WEFT_PERIOD : 1;
    const uint64_t later_slots = std::min(end, next_timed_) - burst_ready_ - 1;
    return 1 + (2 * later_slots + (was_slow_ ? 1 : 0)) / 3;
  }
  // It has issued so many, which is not none.
  void go_on(uint64_t issues) {
    if (!is_bursts_turn()) return go_on_timed(issues);
    go_on_burst((3 * issues + (was_slow_ ? 0 : 1)) / 2);
    was_slow_ ^= issues % 2 != 0;
  }
  // It has issued one that takes a burst thread so many cycles.
  void go_on_after(uint64_t burst_cycles) {
    return is_bursts_turn() ? go_on_burst(burst_cycles) : go_on_timed(1);
  }

  // No other thread can run.
  bool is_alone() const { return is_alone_; }

 private:
  friend class Scheduler;

  bool is_bursts_turn() const { return burst_ready_ < next_timed_; }
  void go_on_burst(uint64_t cycles) {
    burst_ready_ += cycles;
    has_burst_issued_ = true;
  }
  void go_on_timed(uint64_t issues) {
    next_timed_ += (issues - 1) * WEFT_PERIOD;
    burst_ready_ = std::max(burst_ready_, next_timed_ + 1);
    rotate();
  }

  unsigned next_timed_thread() const { return ring_ % kMaxThreads; }
  void add_timed(unsigned thread, unsigned gap_after) {
    static_assert((WEFT_PERIOD + 1) * kMaxThreads <= 256);
    ring_ |= uint64_t{gap_after * kMaxThreads + thread} << 8 * timed_count_++;
  }
  void rotate() {
    const uint64_t first = ring_ & 0xFF;
    next_timed_ += first / kMaxThreads;
    ring_ = ring_ >> 8 | first << 8 * (timed_count_ - 1);
  }

  uint64_t next_timed_ = kNever;
  uint64_t ring_ = 0;  // a byte for each timed thread in turn, with the slots from it to the next
  unsigned timed_count_ = 0;
  uint64_t burst_ready_ = kNever;
  unsigned burst_ = 0;
  bool was_slow_ = false;  // Its last instruction took two cycles.
  bool has_burst_issued_ = false;
  bool is_alone_ = false;
};

}  // namespace weft::model
