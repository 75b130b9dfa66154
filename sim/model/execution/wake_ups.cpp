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

// The first cycle in which an event is pending, for a source that is ready from `offered` and whose
// thread set EEBLE or IEBLE in `allowed`. A port's offer already allows for all that arms it.
uint64_t first_pending(const EventSource& source, uint64_t offered, uint64_t allowed) {
  if ((source.id() & 0xFF) == WEFT_TYPE_PORT) return offered + 1;
  uint64_t looked_at = std::max(offered, source.enabled_in() + 2);
  // Events are looked for in even cycles, and interrupts in odd ones.
  if (looked_at % 2 != (source.interrupts() ? 1 : 0)) ++looked_at;
  return std::max(looked_at, allowed + 2) + 1;
}

// From the issue of a pause to the first cycle in which an event wakes the thread.
constexpr uint64_t kFallingAsleep = WEFT_PERIOD;
// From the issue of an event's slot to the last cycle in which a source can enter the choice.
constexpr uint64_t kChoiceCycle = 3;
constexpr uint64_t kWakeToReady = 2;
constexpr uint64_t kStartCycles = WEFT_PERIOD + 1;
constexpr uint64_t kFirstSlot = 514;

}  // namespace

void FreeRun::put_to_sleep(const Thread& thread) {
  Turn& turn = turns_[thread.number];
  sleepers_ |= bit(thread.number);
  turn.ready_at = kNever;
  turn.woken = turn.roused_by_event = false;
  class_changed_ = false;
}

void FreeRun::make_sleeper_ready(unsigned thread, uint64_t slot) {
  Turn& turn = turns_[thread];
  turn.ready_at = std::min(turn.ready_at, std::max(slot, turn.last_slot + WEFT_PERIOD + 1));
  scheduler_.make_ready(thread, turn.ready_at);
}

void FreeRun::wake(unsigned thread, uint64_t wake_cycle) {
  Turn& turn = turns_[thread];
  turn.woken = true;
  const uint64_t earliest =
      scheduler_.is_paced(thread) ? turn.last_slot + WEFT_PACED_RETRY_CYCLES : 0;
  make_sleeper_ready(thread, std::max(earliest, wake_cycle + kWakeToReady));
}

// Only the first sight of a change counts, so looking more often than needed changes nothing.
void FreeRun::look_around() {
  core_.now = core_.reference.ticks(core_.cycle);
  for_each_bit(channels_.take_woken() & sleepers_, [this](unsigned thread) {
    if (!turns_[thread].woken) wake(thread, core_.cycle);
  });
  for_each_bit(sleepers_, [this](unsigned thread) { look_at_sleeper(core_.threads[thread]); });
  if (with_event_ != 0 || !core_.enabled_sources().empty()) look_for_events();
  if (core_.cycle >= alarm_) alarm_ = next_timer();
}

void FreeRun::look_at_sleeper(const Thread& thread) {
  Turn& turn = turns_[thread.number];
  if (turn.woken) return;
  if (thread.state == ThreadState::Paused) {
    if (core_.outlook(thread.number) == Outlook::kPauses) return;
    wake(thread.number, core_.cycle + wake_lag(thread.wait.resource));
  } else if (thread.state == ThreadState::Running && core_.released(thread.number)) {
    wake(thread.number, core_.cycle);
  } else if (thread.state == ThreadState::Running) {
    turn.woken = true;
    turn.next = Next::kHiddenJump;
    scheduler_.set_burst(thread.number, (thread.sr & bit(WEFT_SR_BURST)) != 0);
    make_sleeper_ready(thread.number, std::max(kFirstSlot, slot() + kStartCycles - 1));
  }
}

void FreeRun::look_for_events() {
  uint32_t with_event = 0;
  for (EventSource* source : core_.enabled_sources()) {
    const unsigned thread = source->owner();
    const bool can_fire = source->armed() && core_.accepts_events(thread);
    const std::optional<uint64_t> offered =
        can_fire ? source->offered_in(core_.cycle) : std::nullopt;
    if (!offered) {
      source->pending_from.reset();
      continue;
    }
    Turn& turn = turns_[thread];
    if (!source->pending_from) {
      const bool is_channel = (source->id() & 0xFF) == WEFT_TYPE_CHANEND;
      source->pending_from = first_pending(
          *source, std::max(*offered, is_channel ? channels_.ready_from(source->number()) : 0),
          source->interrupts() ? turn.interrupts_enabled_in : turn.events_enabled_in);
    }
    if (std::exchange(turn.event_pending_until, kNever) != kNever) turn.event_pending_from = kNever;
    turn.event_pending_from = std::min(turn.event_pending_from, *source->pending_from);
    with_event |= bit(thread);
  }
  for_each_bit(with_event_ & ~with_event, [this](unsigned thread) {
    turns_[thread].event_pending_until = core_.cycle + 1;
    unusual_ |= bit(thread);
    turns_[thread].roused_by_event = false;
  });
  with_event_ = with_event;
  for_each_bit(with_event & sleepers_, [this](unsigned thread) { rouse_for_event(thread); });
}

// One that became ready only after the slot was given waits for the next turn.
EventSource* FreeRun::source_to_take(unsigned thread) const {
  EventSource* event = nullptr;
  for (EventSource* source : core_.enabled_sources()) {
    const bool was_seen = source->pending_from && *source->pending_from <= slot() + kChoiceCycle;
    if (source->owner() != thread || !was_seen || !source->ready()) continue;
    if (source->interrupts()) return source;
    if (event == nullptr) event = source;
  }
  return event;
}

void FreeRun::rouse_for_event(unsigned thread) {
  Turn& turn = turns_[thread];
  if (turn.next != Next::kInstruction || std::exchange(turn.roused_by_event, true)) return;
  const uint64_t pending = std::max(turn.event_pending_from, turn.last_slot + kFallingAsleep);
  if (scheduler_.is_paced(thread)) return make_sleeper_ready(thread, pending - 2);
  const bool has_shortcut = !scheduler_.is_burst(thread) && !scheduler_.has_fixed_slots() &&
                            pending >= turn.last_slot + kFallingAsleep + 2;
  if (has_shortcut) scheduler_.offer_shortcut(thread, pending - 2);
  make_sleeper_ready(thread, pending + kWakeToReady);
}

uint64_t FreeRun::next_timer() const {
  uint64_t due = kNever;
  for (const Timer& timer : core_.timers) {
    if (!timer.in_use() || timer.ready()) continue;
    if (!timer.armed() && !core_.has_paused_thread(timer)) continue;
    due = std::min(due, core_.reference.cycle_of_tick(core_.now + timer.ticks_until_ready()));
  }
  return due;
}

}  // namespace weft::model
