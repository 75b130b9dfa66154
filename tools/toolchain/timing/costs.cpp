#include "tools/toolchain/timing/costs.hpp"

#include "tools/isa/paced_cost.hpp"

namespace weft::toolchain {
namespace {

// A thread is ready this long after its wake-up.
constexpr int64_t kCyclesToWake = 2;

int64_t in_whole_slots(int64_t cycles, unsigned pace) { return (cycles + pace - 1) / pace * pace; }

// A slot that no other thread can move.
std::optional<Duration> fixed_slot(const ThreadSchedule& schedule) {
  std::optional<Duration> slot;
  if (schedule.may_be_beside_paced) slot = {WEFT_FRAME, WEFT_FRAME};
  if (!schedule.fixed_slots) return slot;
  const int64_t spacing = std::max<unsigned>(WEFT_PERIOD, *schedule.fixed_slots);
  return either(slot, {spacing, spacing});
}

Duration free_slot(unsigned runnable_threads) {
  return {WEFT_PERIOD, std::max<unsigned>(WEFT_PERIOD, runnable_threads)};
}

Duration timed_slot(const ThreadSchedule& schedule) {
  const std::optional<Duration> fixed = fixed_slot(schedule);
  return schedule.runnable_threads ? either(fixed, free_slot(*schedule.runnable_threads)) : *fixed;
}

Duration timed_divide(const ThreadSchedule& schedule) {
  std::optional<Duration> time = fixed_slot(schedule);
  if (time) time = {WEFT_FIXED_DIVIDE_SLOTS * time->best, WEFT_FIXED_DIVIDE_SLOTS * time->worst};
  if (!schedule.runnable_threads) return *time;
  // Each other thread may be ahead of it at the divider, and then for a slot.
  const Duration slot = free_slot(*schedule.runnable_threads);
  const int64_t others = *schedule.runnable_threads - 1;
  return either(
      time, {WEFT_DIVIDE_CYCLES,
             WEFT_DIVIDE_CYCLES + others * (WEFT_DIVIDER_OCCUPANCY + 1) + slot.worst - slot.best});
}

}  // namespace

Duration cost_of(const ThreadSchedule& schedule, const isa::Instruction& instruction,
                 ControlFlow::Way::Kind way, const std::optional<isa::Instruction>& next) {
  using enum ControlFlow::Way::Kind;
  if (schedule.pace != kNoPace) {
    const int64_t cycles =
        in_whole_slots(isa::paced_cycles(instruction, way != Next, next), schedule.pace) +
        (way == Event ? WEFT_PACED_REFETCH_CYCLES : 0);
    return {cycles, cycles};
  }
  const isa::Unit unit = isa::row(instruction.opcode).unit;
  const Duration slot = timed_slot(schedule);
  Duration own = unit == isa::Unit::Divide ? timed_divide(schedule) : slot;
  if (way != Event) return own;
  // Taking the event uses a slot. A thread that has paused first may miss its next one.
  return own + slot + Duration{0, unit == isa::Unit::Waiting ? kCyclesToWake + slot.worst : 0};
}

int64_t surcharge_with_events_enabled(const ThreadSchedule& schedule, isa::Opcode opcode) {
  if (schedule.pace == kNoPace || !isa::sets_an_enable(opcode)) return 0;
  return WEFT_PACED_REFETCH_CYCLES -
         cost_of(schedule, {opcode}, ControlFlow::Way::Kind::Next, {}).worst;
}

int64_t wake_up_cycles(const ThreadSchedule& schedule) {
  return schedule.pace != kNoPace ? in_whole_slots(WEFT_PACED_RETRY_CYCLES, schedule.pace)
                                  : 2 * timed_slot(schedule).worst;
}

}  // namespace weft::toolchain
