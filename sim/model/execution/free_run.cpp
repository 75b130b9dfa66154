#include "sim/model/execution/free_run.hpp"

#include <algorithm>

#include "tools/isa/paced_cost.hpp"

namespace weft::model {
namespace {

// Cycles from an access acting to its thread's wake-up, beyond those that the slave takes.
constexpr uint64_t kWishboneOverhead = 2;

bool has_burst_bit(const Thread& thread) { return (thread.sr & bit(WEFT_SR_BURST)) != 0; }

// The `init` instructions write only to a parked thread, which is never in their way.
bool writes_to_any_thread(isa::Opcode opcode) {
  return opcode == isa::Opcode::Tsetr || opcode == isa::Opcode::Tsetmr;
}

// A quick test for the commonest instructions that change no thread's class, and free none.
bool leaves_threads_alone(isa::Opcode opcode, const Retirement& retired) {
  return (retired.kind == RetireKind::Done || retired.kind == RetireKind::Paused) &&
         (opcode == Opcode::In || opcode == Opcode::Out || opcode == Opcode::Setd);
}

// The event must come before the next instruction, so that one has to wait.
bool may_let_an_event_in(const Thread& thread, isa::Opcode opcode) {
  return (thread.sr & bit(WEFT_SR_EEBLE)) != 0 && isa::sets_an_enable(opcode);
}

}  // namespace

FreeRun::FreeRun(Machine& machine)
    : machine_(machine),
      core_(machine.resources),
      pins_(core_),
      channels_(core_),
      events_(core_, channels_),
      scheduler_(machine.config.threads) {
  machine.pace = this;
  core_.hints.channel_gate = &channels_;
}

Stop FreeRun::run(uint64_t until) {
  while (core_.cycle < until && !has_new_tokens_) {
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
  return std::exchange(has_new_tokens_, false) ? Stop::Tokens : Stop::Time;
}

std::optional<Stop> FreeRun::issue(Thread& thread) {
  forget_rhythm();
  Turn& turn = turns_[thread.number];
  turn.last_slot = slot();
  sleepers_ &= ~bit(thread.number);
  machine_.refused_target.reset();
  const Retirement retired = execute(thread);
  follow_write_to_other(thread);
  const bool is_usual = turn.next == Next::kInstruction && (sleepers_ & bit(thread.number)) == 0 &&
                        machine_.memory.ram().holds(thread.pc, 2);
  unusual_ = is_usual ? unusual_ & ~bit(thread.number) : unusual_ | bit(thread.number);
  if (retired.kind == RetireKind::None) return std::nullopt;

  bool keeps_running =
      machine_.observer == nullptr || machine_.observer->retired(core_.cycle, retired);
  if (machine_.stack_observer != nullptr && retired.write_of(WEFT_REG_SP) != nullptr) {
    keeps_running &= machine_.stack_observer->retired(core_.cycle, retired);
  }
  if (retired.kind == RetireKind::Halted) return Stop::Halted;
  if (const Chanend* end = channels_.take_moving_end()) has_new_tokens_ = !serve_route(*end);
  return keeps_running ? std::nullopt : std::optional(Stop::Observer);
}

// Keeps a packet to or from the fabric going. Returns false if the whole switch must move for that.
bool FreeRun::serve_route(const Chanend& end) {
  if (core_.transfer.route == Route::Fabric) {
    if (machine_.routes == nullptr || core_.transfer.opened || !end.is_open()) return false;
    if (!end.lacks_room_for_word()) return true;
    machine_.routes->take_from(end.number());
    return !end.lacks_room_for_word();
  }
  const std::optional<unsigned> link = end.claiming_link();
  if (machine_.routes == nullptr || !link || end.queued() >= kWordTokens) return true;
  machine_.routes->deliver_from(*link);
  return end.is_claimed();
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

  if (next == Next::kInstruction && (events_.pending_in(slot() + 2) & bit(thread.number)) != 0) {
    return take_event(thread);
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

  const uint32_t control = machine_.control;
  if (instruction && writes_to_any_thread(instruction->opcode)) note_busy_threads();
  const Retirement retired = machine_.step(thread);
  if (((control ^ machine_.control) & bit(WEFT_CTRL_FIXED_SLOTS)) != 0) {
    scheduler_.set_fixed_slots(slot(), (machine_.control & bit(WEFT_CTRL_FIXED_SLOTS)) != 0);
  }
  if (core_.port_cycle.has_instruction()) pins_.note_instruction();
  if (machine_.used_resource) first_spare_cycle_ = core_.cycle + 1;
  if (channels_.has_moved_tokens()) {
    follow_transfer();
    go_on(thread, WEFT_PACED_WAIT_CYCLES, WEFT_PACED_WAIT_CYCLES);
  } else {
    follow_instruction(thread, instruction.value_or(isa::Instruction{}), retired,
                       next == Next::kDivideResult);
  }
  return retired;
}

// Another thread may have taken the source away since it was pending, which wastes the slot.
Retirement FreeRun::take_event(const Thread& thread) {
  EventSource* source = events_.source_to_take(thread.number);
  disturb();
  first_spare_cycle_ = core_.cycle + 1;
  go_on(thread, source != nullptr ? WEFT_PACED_REFETCH_CYCLES : WEFT_PACED_RETRY_CYCLES, kLeastGap);
  if (source == nullptr) return {};
  channels_.end_wait(thread.number);
  return machine_.fire(*source);
}

void FreeRun::note_busy_threads() {
  about_to_issue_ = scheduler_.threads_issuing_just_after(slot());
  core_.hints.busy_threads = about_to_issue_;
  for (unsigned thread = 0; thread < kMaxThreads; ++thread) {
    const Next next = turns_[thread].next;
    if (next != Next::kInstruction && next != Next::kHiddenJump) {
      core_.hints.busy_threads |= bit(thread);
      about_to_issue_ &= ~bit(thread);
    }
  }
}

void FreeRun::follow_write_to_other(const Thread& writer) {
  const std::optional<unsigned> target = machine_.refused_target;
  if (target && (about_to_issue_ & bit(*target)) != 0) {
    scheduler_.hold_back(*target, writer.number, slot());
  } else {
    scheduler_.end_hold(writer.number, slot());
  }
}

// A shortcut for the commonest of the instructions that are not plain.
void FreeRun::follow_transfer() {
  if (channels_.has_woken() || channels_.is_scanning() || !events_.is_idle()) disturb();
}

void FreeRun::note_fabric_moved(const Chanend& end) {
  channels_.note_fabric_moved();
  bool matters = channels_.is_scanning() || !events_.is_idle();
  for_each_bit(sleepers_ & allocated_threads_,
               [&](unsigned thread) { matters |= core_.paused_on(end, thread) != nullptr; });
  if (matters || channels_.has_waiter_for_claim()) disturb();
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
    if (!leaves_threads_alone(instruction.opcode, retired)) note_classes(thread);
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
  allocated_threads_ = 0;
  for (const Thread& each : core_.threads) {
    if (each.state == ThreadState::Free) continue;
    allocated_threads_ |= bit(each.number);
    if (!has_burst_bit(each)) timed |= bit(each.number);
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
          return source->type() == WEFT_TYPE_PORT && source->armed();
        });
    if (waits_on_pins && pins_.may_change()) return core_.cycle;
  }
  return next == kNever ? std::nullopt : std::optional(next);
}

}  // namespace weft::model
