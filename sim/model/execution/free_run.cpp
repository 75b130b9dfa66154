#include "sim/model/execution/free_run.hpp"

#include <algorithm>

#include "tools/isa/paced_cost.hpp"

namespace weft::model {
namespace {

// A thread that is not due issues no sooner than this after its last instruction.
constexpr uint64_t kLeastGap = WEFT_PERIOD + 1;
// Cycles from an access acting to its thread's wake-up, beyond those that the slave takes.
constexpr uint64_t kWishboneOverhead = 2;

bool has_burst_bit(const Thread& thread) { return (thread.sr & bit(WEFT_SR_BURST)) != 0; }

// The event must come before the next instruction, so that one has to wait.
bool may_let_an_event_in(const Thread& thread, isa::Opcode opcode) {
  using enum isa::Opcode;
  return (thread.sr & bit(WEFT_SR_EEBLE)) != 0 &&
         (opcode == Eeu || opcode == Edu || opcode == Eet || opcode == Eef);
}

}  // namespace

FreeRun::FreeRun(Machine& machine)
    : machine_(machine),
      core_(machine.resources),
      pins_(core_),
      channels_(core_),
      scheduler_(machine.config.threads) {
  machine.pace = this;
  core_.hints.channel_gate = &channels_;
}

Stop FreeRun::run(uint64_t until) {
  if (std::exchange(has_new_tokens_, false)) return Stop::Tokens;
  while (core_.cycle < until) {
    const bool has_pins = pins_.live();
    if (has_pins || core_.cycle >= alarm_) {
      look_around();
      forget_rhythm();
    }
    unsigned thread = Scheduler::kNobody;
    if (has_pins) {
      pins_.begin_cycle();
      thread = run_plain_slot();
    } else {
      thread = run_plain_slots(std::min(until, alarm_));
      if (thread == Scheduler::kNobody) continue;
    }
    core_.now = core_.reference.ticks(core_.cycle);
    const auto stop = thread != Scheduler::kNobody ? issue(core_.threads[thread]) : std::nullopt;
    if (core_.port_cycle.begun()) core_.port_cycle.end();
    ++core_.cycle;
    if (stop) return *stop;
  }
  core_.now = core_.reference.ticks(core_.cycle);
  return Stop::Time;
}

std::optional<Stop> FreeRun::issue(Thread& thread) {
  forget_rhythm();
  Turn& turn = turns_[thread.number];
  turn.last_slot = slot();
  sleepers_ &= ~bit(thread.number);
  const Retirement retired = execute(thread);
  const bool is_usual = turn.next == Next::kInstruction && (sleepers_ & bit(thread.number)) == 0;
  unusual_ = is_usual ? unusual_ & ~bit(thread.number) : unusual_ | bit(thread.number);
  if (retired.kind == RetireKind::None) return std::nullopt;

  bool keeps_running =
      machine_.observer == nullptr || machine_.observer->retired(core_.cycle, retired);
  if (machine_.stack_observer != nullptr && retired.write_of(WEFT_REG_SP) != nullptr) {
    keeps_running &= machine_.stack_observer->retired(core_.cycle, retired);
  }
  if (retired.kind == RetireKind::Halted) return Stop::Halted;
  const bool sent = core_.transfer.moved && core_.transfer.route == Route::Fabric;
  if (keeps_running) return sent ? std::optional(Stop::Tokens) : std::nullopt;
  has_new_tokens_ = sent;
  return Stop::Observer;
}

// Uses the slot, and decides when the thread gets its next.
Retirement FreeRun::execute(Thread& thread) {
  Turn& turn = turns_[thread.number];
  const Next next = std::exchange(turn.next, Next::kInstruction);
  if (next != Next::kInstruction && next != Next::kDivideResult) {
    if (next == Next::kWishboneError) turn.next = Next::kHiddenJump;
    go_on(thread, WEFT_PACED_REFETCH_CYCLES, kLeastGap);
    return {};
  }

  const bool event_pending =
      turn.event_pending_from <= slot() + 2 && slot() + 2 < turn.event_pending_until;
  if (next == Next::kInstruction && event_pending) {
    // Another thread may have taken the source away since, which wastes the slot.
    EventSource* source = source_to_take(thread.number);
    disturb();
    go_on(thread, source != nullptr ? WEFT_PACED_REFETCH_CYCLES : WEFT_PACED_RETRY_CYCLES,
          kLeastGap);
    if (source == nullptr) return {};
    channels_.end_wait(thread.number);
    return machine_.fire(*source);
  }

  // Only a paced thread's cost depends on the operands, which are slow to decode.
  const std::optional<isa::Instruction> instruction = scheduler_.is_paced(thread.number)
                                                          ? machine_.instruction_at(thread.pc)
                                                          : machine_.operation_at(thread.pc);
  if (instruction && next == Next::kInstruction && machine_.config.divider &&
      isa::row(instruction->opcode).unit == isa::Unit::Divide) {
    begin_divide(thread);
    return {};
  }

  if (last_port_cycle_ + 1 != core_.cycle) core_.hints.busy_resource = nullptr;
  const uint32_t control = machine_.control;
  const uint32_t status = thread.sr;
  const Retirement retired = machine_.step(thread);
  if ((thread.sr & ~status & bit(WEFT_SR_EEBLE)) != 0) turn.events_enabled_in = core_.cycle;
  if ((thread.sr & ~status & bit(WEFT_SR_IEBLE)) != 0) turn.interrupts_enabled_in = core_.cycle;
  if (((control ^ machine_.control) & bit(WEFT_CTRL_FIXED_SLOTS)) != 0) {
    scheduler_.set_fixed_slots(slot(), (machine_.control & bit(WEFT_CTRL_FIXED_SLOTS)) != 0);
  }
  if (const Resource* used = core_.port_cycle.acting_resource()) {
    core_.hints.busy_resource = used;
    last_port_cycle_ = core_.cycle;
    pins_.note_instruction();
  }
  follow_instruction(thread, instruction.value_or(isa::Instruction{}), retired,
                     next == Next::kDivideResult);
  return retired;
}

void FreeRun::follow_instruction(const Thread& thread, const isa::Instruction& instruction,
                                 const Retirement& retired, bool was_second_issue) {
  using isa::Unit;
  Turn& turn = turns_[thread.number];
  const Unit unit = isa::row(instruction.opcode).unit;
  const bool is_plain = retired.kind == RetireKind::Done && unit != Unit::System &&
                        unit != Unit::Resource && unit != Unit::Waiting;
  if (!is_plain) {
    disturb();
    note_classes(thread);
  }

  if (retired.kind == RetireKind::Paused || thread.state != ThreadState::Running) {
    put_to_sleep(thread);
  } else if (retired.kind == RetireKind::None) {
    go_on(thread, WEFT_PACED_RETRY_CYCLES, kLeastGap);
  } else if (machine_.bus_cycles != 0) {
    turn.next = retired.kind == RetireKind::Trap ? Next::kWishboneError : Next::kWishboneResult;
    scheduler_.make_ready(thread.number, core_.cycle + machine_.bus_cycles + kWishboneOverhead + 2);
  } else if (retired.kind == RetireKind::Trap) {
    turn.next = Next::kHiddenJump;
    go_on(thread, machine_.used_resource ? WEFT_PACED_RETRY_CYCLES : WEFT_PACED_REFETCH_CYCLES,
          kLeastGap);
  } else if (std::exchange(class_changed_, false)) {
    scheduler_.make_ready(thread.number, slot() + kLeastGap);
  } else if (was_second_issue || may_let_an_event_in(thread, instruction.opcode)) {
    go_on(thread, WEFT_PACED_REFETCH_CYCLES, kLeastGap);
  } else if (scheduler_.is_burst(thread.number) ? is_plain : !scheduler_.is_paced(thread.number)) {
    scheduler_.go_on(thread.number, slot());
  } else {
    // A branch to the next instruction is still taken.
    const bool tests_for_zero =
        instruction.opcode == isa::Opcode::Brff || instruction.opcode == isa::Opcode::Brbf;
    const bool branches = (thread.r[instruction.a] == 0) == tests_for_zero;
    const unsigned cycles = isa::paced_cycles(
        instruction, branches,
        isa::latency(instruction.opcode) != 0 ? machine_.instruction_at(thread.pc) : std::nullopt);
    go_on(thread, cycles, cycles);
  }
}

// A timed thread is simply due again. The others are ready after so many cycles.
void FreeRun::go_on(const Thread& thread, uint64_t paced_cycles, uint64_t burst_cycles) {
  if (scheduler_.is_burst(thread.number)) {
    scheduler_.make_ready(thread.number, slot() + burst_cycles);
  } else if (scheduler_.is_paced(thread.number)) {
    scheduler_.make_ready(thread.number, slot() + paced_cycles);
  } else {
    scheduler_.go_on(thread.number, slot());
  }
}

void FreeRun::begin_divide(const Thread& thread) {
  divider_free_ = std::max(divider_free_, core_.cycle) + WEFT_DIVIDER_OCCUPANCY;
  const uint64_t in_fixed_slots =
      slot() + (WEFT_FIXED_DIVIDE_SLOTS - 1) * scheduler_.fixed_period();
  turns_[thread.number].next = Next::kDivideResult;
  scheduler_.make_ready(thread.number,
                        scheduler_.has_fixed_slots() ? in_fixed_slots : divider_free_ + 2);
}

void FreeRun::note_classes(const Thread& thread) {
  if (scheduler_.is_burst(thread.number) != has_burst_bit(thread)) {
    scheduler_.set_burst(thread.number, has_burst_bit(thread));
    class_changed_ = true;
  }
  uint32_t timed = 0;
  for (const Thread& each : core_.threads) {
    if (each.state != ThreadState::Free && !has_burst_bit(each)) timed |= bit(each.number);
  }
  if (std::exchange(timed_threads_, timed) != timed) scheduler_.set_timed_threads(slot(), timed);
}

void FreeRun::write_pace(unsigned thread, uint32_t value) {
  class_changed_ = scheduler_.write_pace(slot(), thread, value);
}

std::optional<uint64_t> FreeRun::next_activity() const {
  if (core_.cycle >= alarm_) return core_.cycle;
  uint64_t next = alarm_;
  if (const uint64_t slot_due = scheduler_.next_slot(slot()); slot_due != kNever) {
    next = std::min(next, slot_due + kIssueToAct);
  }
  if (pins_.live()) {
    const bool waits_on_pins =
        core_.has_thread_paused_on(WEFT_TYPE_PORT) || core_.has_thread_paused_on(WEFT_TYPE_CLOCK) ||
        std::ranges::any_of(core_.enabled_sources(), [](const EventSource* source) {
          return (source->id() & 0xFF) == WEFT_TYPE_PORT && source->armed();
        });
    if (waits_on_pins && pins_.may_change()) return core_.cycle;
  }
  return next == kNever ? std::nullopt : std::optional(next);
}

}  // namespace weft::model
