// What ends a thread's pause in a free run, and when.
#include <algorithm>

#include "sim/model/execution/free_run.hpp"

namespace weft::model {
namespace {

// These are from the table in docs/resources.md.

// From the first cycle in which a paused instruction would complete, to its thread's wake-up.
uint64_t wake_lag(uint32_t resource_id) {
  return (resource_id & 0xFF) == WEFT_TYPE_CHANEND ? 0 : 1;
}

// From the issue of a pause to the first cycle in which an event wakes the thread.
constexpr uint64_t kFallingAsleep = WEFT_PERIOD;
// From the issue of a slot to the cycle in which it can become that of an event.
constexpr uint64_t kIssueToEvent = 2;
constexpr uint64_t kWakeToReady = 2;
constexpr uint64_t kFirstSlot = 514;

}  // namespace

void FreeRun::put_to_sleep(const Thread& thread) {
  sleepers_ |= bit(thread.number);
  turns_[thread.number].woken_in = kNever;
  class_changed_ = false;
}

void FreeRun::wake(unsigned thread, uint64_t wake_cycle) {
  Turn& turn = turns_[thread];
  if (wake_cycle >= turn.woken_in) return;
  turn.woken_in = wake_cycle;
  const uint64_t least_gap = scheduler_.is_paced(thread) ? WEFT_PACED_RETRY_CYCLES : kLeastGap;
  scheduler_.make_ready(thread, std::max(turn.last_slot + least_gap, wake_cycle + kWakeToReady));
}

// Only the first sight of a change counts, so looking more often than needed changes nothing.
void FreeRun::look_around() {
  core_.now = core_.reference.ticks(core_.cycle);
  for_each_bit(channels_.take_woken() & sleepers_,
               [this](unsigned thread) { wake(thread, core_.cycle); });
  for_each_bit(sleepers_ & allocated_threads_,
               [this](unsigned thread) { look_at_sleeper(core_.threads[thread]); });
  if (channels_.is_scanning() && core_.cycle > first_spare_cycle_) {
    channels_.use_spare_cycle(core_.cycle - 1);
    first_spare_cycle_ = core_.cycle;
  }
  events_.look();
  if (core_.cycle >= alarm_) alarm_ = next_timer();
  alarm_ = std::min(alarm_, channels_.is_scanning() ? core_.cycle + 1 : events_.next_look());
  for_each_bit(events_.pending_in(core_.cycle) & sleepers_,
               [this](unsigned thread) { rouse_for_event(thread); });
}

void FreeRun::look_at_sleeper(const Thread& thread) {
  Turn& turn = turns_[thread.number];
  if (turn.woken_in != kNever) return;
  if (thread.state == ThreadState::Paused) {
    if (core_.outlook(thread.number) == Outlook::kPauses) return;
    wake(thread.number, core_.cycle + wake_lag(thread.wait.resource));
  } else if (thread.state == ThreadState::Running && core_.released(thread.number)) {
    wake(thread.number, core_.cycle);
  } else if (thread.state == ThreadState::Running) {
    turn.woken_in = 0;
    turn.next = Next::kHiddenJump;
    scheduler_.set_burst(thread.number, (thread.sr & bit(WEFT_SR_BURST)) != 0);
    scheduler_.make_ready(thread.number, std::max(kFirstSlot, slot() + kLeastGap - 1));
  }
}

// Something is pending for it in this cycle.
void FreeRun::rouse_for_event(unsigned thread) {
  const Turn& turn = turns_[thread];
  const uint64_t cycle = core_.cycle;
  if (turn.woken_in < cycle) return;
  const uint64_t since_pause = cycle - turn.last_slot;
  if (scheduler_.is_paced(thread)) {
    if (since_pause >= kLeastGap + kIssueToEvent) scheduler_.offer(thread, cycle - kIssueToEvent);
  } else if (since_pause >= kFallingAsleep) {
    const bool has_shortcut = !scheduler_.is_burst(thread) && !scheduler_.has_fixed_slots() &&
                              since_pause >= kFallingAsleep + kIssueToEvent;
    if (has_shortcut) scheduler_.offer(thread, cycle - kIssueToEvent);
    return wake(thread, cycle);
  }
  alarm_ = std::min(alarm_, cycle + 1);
}

uint64_t FreeRun::next_timer() const {
  uint64_t due = kNever;
  if (events_.is_idle() &&
      !core_.has_thread_paused_on(WEFT_TYPE_TIMER, sleepers_ & allocated_threads_))
    return due;
  for (const Timer& timer : core_.timers) {
    if (!timer.in_use() || timer.ready()) continue;
    if (!timer.armed() && !core_.has_paused_thread(timer)) continue;
    due = std::min(due, core_.reference.cycle_of_tick(core_.now + timer.ticks_until_ready()));
  }
  return due;
}

}  // namespace weft::model
