// Who issues in each cycle of a free run. For timed and paced threads these are the exact rules of
// "Cycle by cycle" in docs/scheduling.md. A burst thread's time is an estimate.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "sim/model/bits.hpp"
#include "sim/model/config.hpp"
#include "sim/model/execution/frame.hpp"
#include "sim/model/execution/steady_turns.hpp"

namespace weft::model {

class Scheduler {
 public:
  static constexpr unsigned kNobody = kMaxThreads;

  explicit Scheduler(unsigned threads);

  // Gives a slot away. Slots must be asked for in order, and none left out from `next_slot` on.
  [[gnu::always_inline]] unsigned pick(uint64_t slot) {
    const unsigned due = std::exchange(due_[slot % kWheel], kNobody);
    due_slots_ &= ~bit(slot % kWheel);
    if (slot + kIssueToFetch >= next_change_ || fixed_ || offers_ != 0)
      return pick_with_care(slot, due);
    return pick_in_rotation(slot, due, 0);
  }
  // The first slot from `from` on that may go to a thread.
  uint64_t next_slot(uint64_t from) const {
    if (slipped_ != kNobody || offers_ != 0 || (frame_.any_claimed() && !frame_.settled())) {
      return from;
    }
    uint64_t next = next_change_;
    if (due_slots_ != 0) {
      next = std::min(next, from + std::countr_zero(std::rotr(due_slots_, from % kWheel)));
    }
    for_each_bit(ready_ & ~held_,
                 [&](unsigned thread) { next = std::min(next, ready_at_[thread]); });
    return std::max(next, from);
  }

  // What follows a thread's issue in `slot`. One of these, or else it sleeps.
  void go_on(unsigned thread, uint64_t slot) {
    if (is_burst(thread)) {
      // One cycle and two in turn, which is about what compiled C averages on a lone thread.
      slow_turn_ ^= bit(thread);
      make_ready(thread, slot + 1 + (slow_turn_ >> thread & 1));
    } else if (slot < fetched_by_[thread] || (slot >= hold_.since && thread == hold_.target)) {
      make_ready(thread, slot + WEFT_PERIOD + 1);
    } else {
      make_due(thread, slot + WEFT_PERIOD);
    }
  }
  void make_ready(unsigned thread, uint64_t slot) {
    ready_ |= bit(thread);
    ready_at_[thread] = std::max(slot, fetched_by_[thread]);
  }
  // A sleeping thread may have this slot to take an event in: a paced thread if it owns the slot,
  // and a timed one unless another has it.
  void offer(unsigned thread, uint64_t slot) {
    offers_ |= uint64_t{bit(thread)} << offer_shift(slot);
  }

  // One thread cannot write the registers of another that issues just after it, in `slot`.
  uint32_t threads_issuing_just_after(uint64_t slot) const;
  void hold_back(unsigned target, unsigned writer, uint64_t slot);
  // The writer has issued something that was not sent back for that reason.
  void end_hold(unsigned writer, uint64_t slot);
  uint32_t holding_threads() const { return bit(hold_.writer) & low_mask(kMaxThreads); }

  // While `is_steady` says so of the next slot to be picked, those turns can stand in for `pick`
  // and `go_on`. They must be given back before any other call.
  bool is_steady(uint64_t slot, uint32_t unusual_threads) const;
  SteadyTurns steady_turns(uint64_t slot) const;
  void take_back(SteadyTurns turns, uint64_t first_slot);

  // Several threads that all go on for ever get their slots in a pattern that repeats.
  struct Rhythm {
    uint64_t period = 0;
    std::array<uint32_t, kMaxThreads> issues{};  // in one period
  };
  // The one that holds from `slot` on, if it has begun.
  std::optional<Rhythm> find_rhythm(uint64_t slot) const;
  // Moves on by whole periods of it.
  void skip(uint64_t slots);

  // Changes by the instruction that issues in `slot`.
  void set_burst(unsigned thread, bool burst);
  void set_timed_threads(uint64_t slot, uint32_t threads);  // those allocated, and not burst
  void set_fixed_slots(uint64_t slot, bool fixed);
  // Returns whether the thread is then a paced one.
  bool write_pace(uint64_t slot, unsigned thread, uint32_t value);
  uint32_t read_pace(unsigned thread) const { return frame_.read(thread); }

  bool is_burst(unsigned thread) const { return (burst_ & bit(thread)) != 0; }
  bool is_paced(unsigned thread) const { return (paced_ & bit(thread)) != 0; }
  uint32_t paced_threads() const { return paced_; }
  bool has_fixed_slots() const { return fixed_; }
  unsigned fixed_period() const { return frame_.any_claimed() ? WEFT_FRAME : rotation_; }

 private:
  static constexpr unsigned kWheel = 8;
  static constexpr std::array<uint8_t, kWheel> kNoneDue{kNobody, kNobody, kNobody, kNobody,
                                                        kNobody, kNobody, kNobody, kNobody};
  static constexpr uint64_t kIssueToFetch = 5;
  static constexpr uint64_t kOfferKnownDelay = 4;
  static constexpr uint64_t kOffersToThread0 = 0x0101010101010101;

  struct Change {
    enum class Kind : uint8_t { kTimedThreads, kFixedSlots, kPace, kHeldThreads };

    uint64_t slot = 0;  // from which it holds
    Kind kind{};
    unsigned thread = 0;
    uint32_t value = 0;
  };

  // Slots in a row that have gone to timed threads.
  struct TimedRun {
    uint64_t last_slot = 0;
    uint64_t length = 0;

    uint64_t length_before(uint64_t slot) const { return slot == last_slot + 1 ? length : 0; }
    void note(uint64_t slot) { *this = {slot, length_before(slot) + 1}; }
  };

  struct Hold {
    uint64_t since = kNever;  // the first slot after which the target does not go on
    unsigned target = kNobody;
    unsigned writer = kNobody;
  };

  static unsigned offer_shift(uint64_t slot) { return slot % kWheel * kMaxThreads; }

  [[gnu::always_inline]] unsigned pick_in_rotation(uint64_t slot, unsigned due, uint32_t offered) {
    unsigned chosen = due;
    if (slipped_ != kNobody) {
      chosen = std::exchange(slipped_, due);
    } else if (due == kNobody ||
               (timed_run_.length_before(slot) >= WEFT_PERIOD && somebody_else_waits(slot))) {
      slipped_ = due;
      chosen = take_ready_timed(slot, ~burst_);
      if (chosen == kNobody && offered != 0) {
        chosen = take(std::countr_zero(offered));
        run_known_from_ = slot + kOfferKnownDelay;
      }
      if (chosen == kNobody) return take_burst(slot);
    }
    timed_run_.note(slot);
    return chosen;
  }

  void make_due(unsigned thread, uint64_t slot) {
    due_[slot % kWheel] = thread;
    due_slots_ |= bit(slot % kWheel);
  }

  unsigned take_ready_timed(uint64_t slot, uint32_t among) {
    for (uint32_t rest = ready_ & among & ~held_; rest != 0; rest &= rest - 1) {
      const unsigned thread = std::countr_zero(rest);
      if (ready_at_[thread] <= slot) return take(thread);
    }
    return kNobody;
  }

  unsigned take_burst(uint64_t slot) {
    const uint32_t candidates = ready_ & burst_ & ~held_;
    // Two copies side by side make a round robin from the one after the last.
    uint32_t rest = (candidates | candidates << kMaxThreads) >> last_burst_ >> 1;
    for (rest &= low_mask(kMaxThreads); rest != 0; rest &= rest - 1) {
      const unsigned thread = (last_burst_ + 1 + std::countr_zero(rest)) % kMaxThreads;
      if (ready_at_[thread] <= slot) return last_burst_ = take(thread);
    }
    return kNobody;
  }

  unsigned take(unsigned thread) {
    ready_ &= ~bit(thread);
    offers_ &= ~(kOffersToThread0 << thread);
    return thread;
  }

  bool repeats(const Scheduler& earlier, uint64_t slot, uint64_t period) const;
  bool somebody_else_waits(uint64_t slot) const;
  unsigned pick_with_care(uint64_t slot, unsigned due);
  uint32_t owner_of(uint64_t slot) const;  // as a set of one thread, or none
  unsigned pick_in_fixed_slots(uint64_t slot, uint32_t offered);
  unsigned pick_by_mode(uint64_t slot, unsigned due);
  Frame frame_at(uint64_t slot) const;
  void schedule(const Change& change);
  void apply(const Change& change);

  const unsigned threads_;
  const unsigned rotation_;  // the cycles in which fixed slots come round, while none is claimed
  bool fixed_control_ = false;
  bool fixed_ = false;  // by that, or by a claim
  Frame frame_;
  uint32_t burst_ = 0;
  uint32_t paced_ = 0;
  std::vector<Change> changes_;  // in order of slot
  uint64_t next_change_ = kNever;

  std::array<uint8_t, kWheel> due_ = kNoneDue;  // by slot
  uint8_t due_slots_ = 0;                       // a bit for each of those that has a thread
  unsigned slipped_ = kNobody;
  uint32_t ready_ = 0;
  std::array<uint64_t, kMaxThreads> ready_at_{};
  std::array<uint64_t, kMaxThreads> fetched_by_{};  // after issuing in a claimed slot
  uint64_t all_fetched_by_ = 0;                     // the latest of those
  uint64_t offers_ = 0;                             // a set of threads for each slot of the wheel
  Hold hold_;
  uint32_t held_ = 0;  // Its target, while that is not ready.
  TimedRun timed_run_;
  uint64_t run_known_from_ = 0;  // A slot taken for an event counts in that run only later.
  unsigned last_burst_ = 0;
  uint32_t slow_turn_ = 0;
};

}  // namespace weft::model
