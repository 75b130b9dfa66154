#include "sim/model/execution/event_watch.hpp"

#include <algorithm>
#include <utility>

#include "sim/model/bits.hpp"

namespace weft::model {
namespace {

// An event is chosen so many cycles before it acts.
constexpr uint64_t kChosenBefore = 2;
// It is void if an instruction took its source in so many cycles before it acts.
constexpr uint64_t kVoidingCycles = 3;

}  // namespace

void EventWatch::look_closely() {
  const uint64_t cycle = core_.cycle;
  if (cycle != looked_in_) {
    catch_up();
    std::swap(seen_, coming_);
    judge_cycle();
  }
  read_settings();

  const uint32_t pending = pending_in(cycle);
  pending_lately_ = pending_next_;
  for (const Cycle& each : cycles_) pending_lately_ |= each.pending;
  if (is_sampling_behind_ || pending_next_ != pending || coming_ != seen_) {
    next_look_ = cycle + 1;
  } else {
    next_look_ = pending_lately_ != pending ? cycle + kRemembered : kNever;
  }
  is_idle_ = coming_.sources.empty() && next_look_ == kNever;
}

// The cycles since the last look were all like that one.
void EventWatch::catch_up() {
  const Cycle last = cycle_at(looked_in_);
  const uint64_t missed = std::min<uint64_t>(core_.cycle - looked_in_ - 1, kRemembered);
  for (uint64_t back = 1; back <= missed; ++back)
    cycles_[(core_.cycle - back) % kRemembered] = last;
  looked_in_ = core_.cycle;
}

void EventWatch::judge_cycle() {
  Cycle now{pending_next_, seen_.with_eeble, seen_.with_ieble};
  // These offers were made in the last cycle, to those who then counted as the owners.
  for_each_bit(core_.port_cycle.offers(), [&](unsigned index) {
    const Port& port = core_.ports[index];
    const bool had_retired = port.taken_in() + 2 < core_.cycle;
    now.pending |= bit(had_retired ? port.owner() : port.earlier_owner()) & listening_;
  });
  const Called called = choose(now);
  cycles_[core_.cycle % kRemembered] = now;

  if (core_.cycle % 2 == 0) {
    sampled_.by_event = called.by_event;
  } else {
    sampled_.by_interrupt = called.by_interrupt;
  }
  is_sampling_behind_ = sampled_ != called;
  listening_ = 0;
  for_each_bit(seen_.with_eeble | seen_.with_ieble, [this](unsigned thread) {
    if (core_.accepts_events(thread)) listening_ |= bit(thread);
  });
  const uint32_t interrupted = seen_.with_ieble & sampled_.by_interrupt;
  is_sampling_behind_ |= std::exchange(interrupted_, interrupted) != interrupted;
  pending_next_ = listening_ & (interrupted | (seen_.with_eeble & sampled_.by_event));
}

EventWatch::Called EventWatch::choose(Cycle& now) const {
  using enum Choice::Kind;
  Called called;
  for_each_bit(interrupted_, [&](unsigned thread) { now.choices[thread].kind = kOtherInterrupt; });
  for (const auto& [source, owner, interrupts, was_ready] : seen_.sources) {
    Choice::Kind kind = interrupts ? kPortInterrupt : kEvent;
    if (source->type() == WEFT_TYPE_PORT) {
      if (!static_cast<const Port*>(source)->offered_event()) continue;
    } else {
      if (!(source->type() == WEFT_TYPE_CHANEND ? was_ready : source->ready())) continue;
      (interrupts ? called.by_interrupt : called.by_event) |= bit(owner);
      if (interrupts) kind = (interrupted_ & bit(owner)) != 0 ? kOtherInterrupt : kNothing;
    }
    Choice& choice = now.choices[owner];
    if (kind < choice.kind || (kind == choice.kind && choice.source == nullptr))
      choice = {kind, source};
  }
  return called;
}

void EventWatch::read_settings() {
  coming_.sources.clear();
  for (EventSource* source : core_.enabled_sources()) {
    const bool is_ready_end = source->type() == WEFT_TYPE_CHANEND &&
                              channels_.is_ready(static_cast<const Chanend&>(*source));
    coming_.sources.push_back(
        {source, static_cast<uint8_t>(source->owner()), source->interrupts(), is_ready_end});
  }
  coming_.with_eeble = coming_.with_ieble = 0;
  for (const Thread& thread : core_.threads) {
    if ((thread.sr & bit(WEFT_SR_EEBLE)) != 0) coming_.with_eeble |= bit(thread.number);
    if ((thread.sr & bit(WEFT_SR_IEBLE)) != 0) coming_.with_ieble |= bit(thread.number);
  }
}

EventSource* EventWatch::source_to_take(unsigned thread) const {
  const auto [kind, source] = cycle_at(core_.cycle - kChosenBefore).choices[thread];
  if (kind == Choice::Kind::kNothing || source == nullptr || core_.released(thread)) return nullptr;
  const Cycle& last = cycle_at(core_.cycle - 1);
  const uint32_t allowed = kind == Choice::Kind::kEvent ? last.with_eeble : last.with_ieble;
  const bool was_just_used = source->type() != WEFT_TYPE_CHANEND &&
                             core_.just_used_by(*source).value_or(Opcode::Peek) != Opcode::Peek;
  const bool was_taken = was_just_used || source->taken_in() + kVoidingCycles >= core_.cycle;
  return (allowed & bit(thread)) != 0 && !was_taken ? source : nullptr;
}

}  // namespace weft::model
