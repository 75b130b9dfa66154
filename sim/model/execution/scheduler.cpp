#include "sim/model/execution/scheduler.hpp"

#include <algorithm>

namespace weft::model {
namespace {

// Slots from an instruction's issue to the first that its change holds for.
constexpr uint64_t kFixedSlotsDelay = 6;
constexpr uint64_t kClassDelay = 7;
constexpr uint64_t kLateFetchDelay = 25;
constexpr uint64_t kHoldDelay = 2;
constexpr uint64_t kNotReadyDelay = 9;
// A write to another thread's register clashes with its issues in so many slots after.
constexpr uint64_t kClashingSlots = 5;

}  // namespace

Scheduler::Scheduler(unsigned threads)
    : threads_(threads), rotation_(std::max<unsigned>(WEFT_PERIOD, threads)) {}

bool Scheduler::somebody_else_waits(uint64_t slot) const {
  bool waits = (ready_ & burst_) != 0;
  for_each_bit(ready_ & ~held_, [&](unsigned thread) { waits |= ready_at_[thread] <= slot; });
  return waits && threads_ > WEFT_PERIOD && slot >= run_known_from_;
}

uint32_t Scheduler::threads_issuing_just_after(uint64_t slot) const {
  Scheduler future = *this;
  uint32_t threads = 0;
  for (uint64_t later = slot + 1; later <= slot + kClashingSlots; ++later) {
    threads |= bit(future.pick(later));
  }
  return threads & ~bit(kNobody);
}

void Scheduler::hold_back(unsigned target, unsigned writer, uint64_t slot) {
  if (hold_.target != kNobody) return;
  hold_ = {slot + kHoldDelay, target, writer};
  schedule({slot + kNotReadyDelay, Change::Kind::kHeldThreads, 0, bit(target)});
}

void Scheduler::end_hold(unsigned writer, uint64_t slot) {
  if (writer != hold_.writer) return;
  hold_ = {};
  schedule({slot + kNotReadyDelay, Change::Kind::kHeldThreads, 0, 0});
}

unsigned Scheduler::pick_with_care(uint64_t slot, unsigned due) {
  for (; !changes_.empty() && changes_.front().slot <= slot; changes_.erase(changes_.begin())) {
    apply(changes_.front());
  }
  next_change_ = changes_.empty() ? kNever : changes_.front().slot;
  const uint32_t timed = ~burst_ & ~paced_;
  const unsigned chosen = pick_by_mode(slot, due);
  // The RAM's fetch port belongs to whoever claims the slot.
  if (chosen != kNobody && (timed & bit(chosen)) != 0 &&
      (changes_.empty() ? frame_.is_claimed(slot)
                        : frame_at(slot + kIssueToFetch).is_claimed(slot))) {
    all_fetched_by_ = fetched_by_[chosen] = slot + kLateFetchDelay;
  }
  return chosen;
}

unsigned Scheduler::pick_by_mode(uint64_t slot, unsigned due) {
  const uint32_t offered = offers_ >> offer_shift(slot) & low_mask(kMaxThreads);
  offers_ &= ~(uint64_t{low_mask(kMaxThreads)} << offer_shift(slot));
  if (!fixed_) return pick_in_rotation(slot, due, offered);

  for (const unsigned thread : {due, std::exchange(slipped_, kNobody)}) {
    if (thread != kNobody)
      make_ready(thread, (owner_of(slot) & bit(thread)) != 0 ? slot : slot + 1);
  }
  const unsigned chosen = pick_in_fixed_slots(slot, offered);
  if (chosen != kNobody && !is_burst(chosen) && !is_paced(chosen)) timed_run_.note(slot);
  frame_.pass(slot);
  paced_ = frame_.paced_threads();
  fixed_ = fixed_control_ || frame_.any_claimed();
  return chosen;
}

uint32_t Scheduler::owner_of(uint64_t slot) const {
  return frame_.any_claimed() ? frame_.owner(slot) : bit(slot % rotation_);
}

unsigned Scheduler::pick_in_fixed_slots(uint64_t slot, uint32_t offered) {
  if (const uint32_t taker = offered & paced_ & owner_of(slot))
    return take(std::countr_zero(taker));
  unsigned chosen = take_ready_timed(slot, owner_of(slot) & ~burst_);
  if (chosen == kNobody && frame_.any_claimed() && (ready_ & ~paced_ & ~burst_) != 0 &&
      (!frame_.is_claimed(slot) || frame_.is_crowded())) {
    chosen = take_ready_timed(slot, frame_.threads_without_slot() & ~burst_);
    if (chosen != kNobody) frame_.settle_in(slot, chosen);
  }
  return chosen != kNobody ? chosen : take_burst(slot);
}

bool Scheduler::is_steady(uint64_t slot, uint32_t unusual_threads) const {
  if (fixed_ || next_change_ != kNever || offers_ != 0 || hold_.target != kNobody ||
      slipped_ != kNobody || slot < all_fetched_by_ || (ready_ & ~burst_) != 0 ||
      (ready_ & (ready_ - 1)) != 0) {
    return false;
  }
  uint32_t threads = ready_;
  uint64_t longest_run = timed_run_.length_before(slot);
  for_each_bit(due_slots_, [&](unsigned place) {
    threads |= bit(due_[place]);
    ++longest_run;
  });
  // Timed threads that filled a whole period would slip for the burst thread.
  return (threads & unusual_threads) == 0 && (ready_ == 0 || longest_run < WEFT_PERIOD);
}

SteadyTurns Scheduler::steady_turns(uint64_t slot) const {
  SteadyTurns turns;
  if (due_slots_ != 0) {
    turns.next_timed_ = slot + std::countr_zero(std::rotr(due_slots_, slot % kWheel));
    const uint32_t coming = std::rotr(due_slots_, turns.next_timed_ % kWheel);
    for_each_bit(coming, [&](unsigned later) {
      const uint32_t after = (coming | bit(WEFT_PERIOD)) >> later >> 1;
      turns.add_timed(due_[(turns.next_timed_ + later) % kWheel], 1 + std::countr_zero(after));
    });
  }
  if (ready_ != 0) {
    turns.burst_ = std::countr_zero(ready_);
    turns.burst_ready_ = std::max(ready_at_[turns.burst_], slot);
    turns.was_slow_ = (slow_turn_ & ready_) != 0;
  }
  turns.is_alone_ = turns.timed_count_ + (ready_ != 0 ? 1 : 0) == 1;
  return turns;
}

void Scheduler::take_back(SteadyTurns turns, uint64_t first_slot) {
  due_ = kNoneDue;
  due_slots_ = 0;
  for (unsigned left = turns.timed_count_; left > 0; --left, turns.rotate()) {
    make_due(turns.next_timed_thread(), turns.next_timed_);
    if (turns.next_timed_ >= first_slot + WEFT_PERIOD)
      timed_run_.note(turns.next_timed_ - WEFT_PERIOD);
  }
  if (ready_ == 0) return;
  ready_at_[turns.burst_] = turns.burst_ready_;
  slow_turn_ = turns.was_slow_ ? slow_turn_ | ready_ : slow_turn_ & ~ready_;
  if (turns.has_burst_issued_) last_burst_ = turns.burst_;
}

std::optional<Scheduler::Rhythm> Scheduler::find_rhythm(uint64_t slot) const {
  // Both the wheel and fixed slots come round in a step.
  constexpr uint64_t kStep = uint64_t{kWheel} * WEFT_PERIOD;
  constexpr uint64_t kLongestPeriod = 30 * kStep;
  if (next_change_ != kNever || offers_ != 0 || hold_.target != kNobody || frame_.any_claimed() ||
      !frame_.settled()) {
    return std::nullopt;
  }
  Scheduler future = *this;
  for (Rhythm rhythm; rhythm.period < kLongestPeriod;) {
    const uint64_t now = slot + rhythm.period++;
    if (const unsigned thread = future.pick(now); thread != kNobody) {
      future.go_on(thread, now);
      ++rhythm.issues[thread];
    }
    if (rhythm.period % kStep == 0 && future.repeats(*this, slot, rhythm.period)) return rhythm;
  }
  return std::nullopt;
}

// `earlier` is about to give away `slot`, and this one the slot a period later.
bool Scheduler::repeats(const Scheduler& earlier, uint64_t slot, uint64_t period) const {
  const auto run_before = [](const Scheduler& scheduler, uint64_t next) {
    return std::min<uint64_t>(scheduler.timed_run_.length_before(next), WEFT_PERIOD);
  };
  bool same = due_ == earlier.due_ && slipped_ == earlier.slipped_ && ready_ == earlier.ready_ &&
              last_burst_ == earlier.last_burst_ && slow_turn_ == earlier.slow_turn_ &&
              run_before(*this, slot + period) == run_before(earlier, slot);
  for_each_bit(ready_, [&](unsigned thread) {
    same &= std::max(ready_at_[thread], slot + period) ==
            std::max(earlier.ready_at_[thread], slot) + period;
  });
  return same;
}

void Scheduler::skip(uint64_t slots) {
  for_each_bit(ready_, [&](unsigned thread) { ready_at_[thread] += slots; });
  timed_run_.last_slot += slots;
}

void Scheduler::set_burst(unsigned thread, bool burst) {
  burst_ = burst ? burst_ | bit(thread) : burst_ & ~bit(thread);
}

void Scheduler::set_timed_threads(uint64_t slot, uint32_t threads) {
  schedule({slot + kClassDelay, Change::Kind::kTimedThreads, 0, threads});
}

void Scheduler::set_fixed_slots(uint64_t slot, bool fixed) {
  schedule({slot + kFixedSlotsDelay, Change::Kind::kFixedSlots, 0, fixed ? 1U : 0U});
}

bool Scheduler::write_pace(uint64_t slot, unsigned thread, uint32_t value) {
  if (is_burst(thread)) return false;
  schedule({slot + kClassDelay, Change::Kind::kPace, thread, value});
  return (frame_at(slot + kClassDelay).paced_threads() & bit(thread)) != 0;
}

// With the writes of WEFT_PACE that hold by then.
Frame Scheduler::frame_at(uint64_t slot) const {
  Frame frame = frame_;
  for (const Change& change : changes_) {
    if (change.slot <= slot && change.kind == Change::Kind::kPace)
      frame.write(change.thread, change.value);
  }
  return frame;
}

void Scheduler::schedule(const Change& change) {
  changes_.insert(std::ranges::upper_bound(changes_, change.slot, {}, &Change::slot), change);
  next_change_ = changes_.front().slot;
}

void Scheduler::apply(const Change& change) {
  switch (change.kind) {
    case Change::Kind::kTimedThreads:
      frame_.set_timed_threads(change.value);
      break;
    case Change::Kind::kFixedSlots:
      fixed_control_ = change.value != 0;
      break;
    case Change::Kind::kPace:
      frame_.write(change.thread, change.value);
      break;
    case Change::Kind::kHeldThreads:
      held_ = change.value;
      break;
  }
  paced_ = frame_.paced_threads();
  fixed_ = fixed_control_ || frame_.any_claimed();
}

}  // namespace weft::model
