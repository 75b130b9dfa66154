#include <algorithm>

#include "sim/model/execution/free_run.hpp"
#include "sim/model/execution/plain.hpp"

namespace weft::model {
namespace {

struct NoGuard {
  static bool allows_load(uint32_t /*address*/) { return true; }
  static bool allows_store(Ram /*ram*/, uint32_t /*address*/) { return true; }
};

// Gives up, with nothing changed, on whatever is out of the ordinary.
template <class Guard>
struct FastContext {
  uint32_t* r;
  Ram ram;
  uint32_t next;
  const StackObserver::Floor& floor;
  Guard guard;

  bool set(unsigned number, uint32_t value) const {
    r[number] = value;
    return true;
  }

  bool load(uint32_t address, unsigned size, uint32_t& value) const {
    if (!ram.holds(address, size) || !guard.allows_load(address)) return false;
    value = ram.load(address, size);
    return true;
  }

  bool store(uint32_t address, unsigned size, uint32_t value) const {
    if (!ram.holds(address, size) || !guard.allows_store(ram, address)) return false;
    ram.store(address, size, value);
    return true;
  }

  bool jump(uint32_t target) {
    next = target;
    return ram.holds(target, 2);
  }

  bool grow_stack(uint32_t new_sp) const {
    uint32_t lowest_sp = floor.lowest_sp;
    if (ram.holds(floor.limit_word, 4))
      lowest_sp = std::max(lowest_sp, ram.load(floor.limit_word, 4) + 4);
    // The top bit is also set when sp has wrapped round.
    return static_cast<int32_t>(new_sp - lowest_sp) >= 0;
  }

  static bool divides() { return false; }  // A divide pauses its thread.
  static bool trap(uint32_t /*type*/, uint32_t /*data*/) { return false; }
  static bool other(const Decoded& /*instruction*/) { return false; }
};

using Floors = std::array<StackObserver::Floor, kMaxThreads>;

const Floors& floors_of(const Machine& machine) {
  static constexpr Floors kNone{};
  return machine.stack_observer != nullptr ? machine.stack_observer->floors : kNone;
}

// Runs up to `budget` instructions, and says how many it ran. The pc must be in RAM, and stays
// there.
template <class Guard = NoGuard>
[[gnu::always_inline]] inline uint64_t run_plain(Thread& thread, Ram ram, const Floors& floors,
                                                 uint64_t budget, Guard guard = {}) {
  FastContext<Guard> context{thread.r.data(), ram, 0, floors[thread.number], guard};
  uint32_t pc = thread.pc;
  uint64_t done = 0;
  for (; done < budget; ++done) {
    const Decoded& instruction = ram.decoded(pc);
    // A branch here is predicted, which takes the load of `size` off the path to the next fetch.
    if (__builtin_expect_with_probability(instruction.size == 2, 1, 0.99)) {
      context.next = pc + 2;
    } else {
      context.next = pc + instruction.size;
    }
    if (!Plain(context, instruction).execute()) break;
    pc = context.next;
  }
  thread.pc = pc;
  thread.instructions += done;
  return done;
}

template <class Guard = NoGuard>
[[gnu::noinline]] uint64_t run_many_plain(Thread& thread, Ram ram, const Floors& floors,
                                          uint64_t budget, Guard guard = {}) {
  return run_plain(thread, ram, floors, budget, guard);
}

}  // namespace

uint32_t FreeRun::threads_that_need_issue() const {
  return machine_.observer != nullptr
             ? ~0U
             : unusual_ | events_.pending_lately() | scheduler_.paced_threads() |
                   scheduler_.holding_threads();
}

unsigned FreeRun::run_plain_slot() {
  const unsigned thread = scheduler_.pick(slot());
  if (thread == Scheduler::kNobody || (threads_that_need_issue() & bit(thread)) != 0 ||
      run_many_plain(core_.threads[thread], machine_.memory.ram(), floors_of(machine_), 1) == 0) {
    return thread;
  }
  scheduler_.go_on(thread, slot());
  return Scheduler::kNobody;
}

// Returns the first slot that is left.
uint64_t FreeRun::run_batches(uint64_t from, uint64_t end) {
  constexpr uint64_t kLargestBatch = 64 * kSmallestBatch;
  if (!rhythm_) rhythm_ = scheduler_.find_rhythm(from);
  while (rhythm_) {
    const uint64_t periods =
        std::min(batch_slots_ / rhythm_->period + 1, (end - from) / rhythm_->period);
    if (periods == 0) {
      next_batch_ = end;
      return from;
    }
    if (run_batch(periods)) {
      scheduler_.skip(periods * rhythm_->period);
      from += periods * rhythm_->period;
      batch_slots_ = std::min(2 * batch_slots_, kLargestBatch);
      patience_ = kSmallestBatch;
    } else if (batch_slots_ > kSmallestBatch) {
      batch_slots_ = std::max(std::min(batch_slots_, end - from) / 4, kSmallestBatch);
    } else {
      break;
    }
  }
  patience_ = std::min(2 * patience_, kLargestBatch);
  next_batch_ = from + patience_;
  return from;
}

// All or nothing.
bool FreeRun::run_batch(uint64_t periods) {
  const Ram ram = machine_.memory.ram();
  const std::array<Thread, kMaxThreads> before = core_.threads;
  speculation_.begin(ram);
  for (Thread& thread : core_.threads) {
    const uint64_t issues = periods * rhythm_->issues[thread.number];
    if (issues == 0) continue;
    if ((threads_that_need_issue() & bit(thread.number)) != 0 ||
        run_many_plain(thread, ram, floors_of(machine_), issues,
                       Speculation::Guard(speculation_, thread.number)) != issues) {
      speculation_.take_back(ram);
      core_.threads = before;
      return false;
    }
  }
  return true;
}

// Moves tokens through a channel end, if that completes. Nothing changes otherwise.
template <Opcode kOpcode>
bool FreeRun::move_tokens(Thread& thread, uint32_t id, uint32_t& data) {
  if ((id & 0xFF) != WEFT_TYPE_CHANEND || end_number(id) >= core_.chanends.size()) return false;
  Chanend& end = core_.chanends[end_number(id)];
  // What only a privileged thread may do is left to the slow way.
  const Request request{
      .op = kOpcode, .thread = thread.number, .id = id, .data = data, .unprivileged = true};
  if (!end.in_use() || end.check(request) != Fault::None || end.blocks(request) ||
      !channels_.admits(request)) {
    return false;
  }

  core_.transfer = {};
  core_.end_wait(thread.number);  // It may have been sent back after a pause.
  const uint32_t word = end.perform(request);
  if (kOpcode == Opcode::In) data = word;
  channels_.note(request, {});
  channels_.take_moving_end();
  return true;
}

// The commonest instructions on a channel end. Returns whether it ran one. With all that it calls
// inlined, the compiler leaves out what is there for other instructions.
[[gnu::flatten, gnu::noinline]] bool FreeRun::run_transfer(Thread& thread, uint64_t slot) {
  const Decoded& instruction = machine_.memory.ram().decoded(thread.pc);
  uint32_t& a = thread.r[instruction.a];
  uint32_t token = instruction.immediate;
  const bool names_token =
      instruction.opcode == Opcode::Outcti || instruction.opcode == Opcode::Chkcti;
  const uint32_t id = names_token ? a : thread.r[instruction.b];
  core_.cycle = slot + kIssueToAct;
  bool has_moved = false;
  if (instruction.opcode == Opcode::In) {
    has_moved = instruction.a != WEFT_REG_SP && move_tokens<Opcode::In>(thread, id, a);
  } else if (instruction.opcode == Opcode::Out) {
    has_moved = move_tokens<Opcode::Out>(thread, id, a);
  } else if (instruction.opcode == Opcode::Outcti) {
    has_moved = move_tokens<Opcode::Outct>(thread, id, token);
  } else if (instruction.opcode == Opcode::Chkcti) {
    has_moved = move_tokens<Opcode::Chkct>(thread, id, token);
  }
  if (!has_moved) return false;
  thread.pc += instruction.size;
  ++thread.instructions;
  forget_rhythm();
  first_spare_cycle_ = core_.cycle + 1;
  follow_transfer();
  has_new_tokens_ = !serve_route(core_.chanends[end_number(id)]);
  return true;
}

// Several threads stop where a batch may be tried, since that is quicker still.
[[gnu::flatten]] FreeRun::SteadyEnd FreeRun::run_steadily(uint64_t from, uint64_t end) {
  const Ram ram = machine_.memory.ram();
  const Floors& floors = floors_of(machine_);
  SteadyTurns turns = scheduler_.steady_turns(from);
  SteadyEnd ending;
  while (turns.slot() < end && (turns.slot() < next_batch_ || turns.is_alone())) {
    Thread& thread = core_.threads[turns.thread()];
    const uint64_t most = turns.issues_before(end);
    const uint64_t done = run_plain(thread, ram, floors, most);
    if (done != 0) turns.go_on(done);
    if (done == most) continue;
    ending.needs_issue = !run_transfer(thread, turns.slot());
    if (ending.needs_issue) break;
    turns.go_on_after(WEFT_PACED_WAIT_CYCLES);
    ending.is_disturbed = is_disturbed();
    if (ending.is_disturbed) break;
  }
  ending.slot = turns.slot();
  scheduler_.take_back(turns, from);
  return ending;
}

unsigned FreeRun::run_plain_slots(uint64_t until) {
  const Ram ram = machine_.memory.ram();
  const uint64_t end = std::max(until, kIssueToAct) - kIssueToAct;
  const Floors& floors = floors_of(machine_);
  const uint32_t need_issue = threads_that_need_issue();
  for (uint64_t now = scheduler_.next_slot(slot()); now < end; ++now) {
    if (scheduler_.is_steady(now, need_issue)) {
      const SteadyEnd ending = run_steadily(now, end);
      now = ending.slot;
      if (ending.is_disturbed) {
        ++core_.cycle;
        return Scheduler::kNobody;
      }
      if (ending.needs_issue) return scheduler_.pick(now);
      if (now >= end) break;
    }
    const unsigned number = scheduler_.pick(now);
    if (number == Scheduler::kNobody) {
      now = scheduler_.next_slot(now + 1) - 1;
      continue;
    }
    Thread& thread = core_.threads[number];
    const bool is_usual = ((need_issue | scheduler_.paced_threads()) & bit(number)) == 0;
    if (is_usual && run_plain(thread, ram, floors, 1) != 0) {
      scheduler_.go_on(number, now);
      if (now >= next_batch_) now = run_batches(now + 1, end) - 1;
      continue;
    }
    core_.cycle = now + kIssueToAct;
    if (!is_usual || !run_transfer(thread, now)) return number;
    go_on(thread, WEFT_PACED_WAIT_CYCLES, WEFT_PACED_WAIT_CYCLES);
    if (is_disturbed()) {
      ++core_.cycle;
      return Scheduler::kNobody;
    }
  }
  core_.cycle = until;
  return Scheduler::kNobody;
}

}  // namespace weft::model
