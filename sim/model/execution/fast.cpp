#include <algorithm>

#include "sim/model/execution/free_run.hpp"
#include "sim/model/execution/plain.hpp"

namespace weft::model {
namespace {

// Gives up, with nothing changed, on whatever is out of the ordinary.
struct FastContext {
  uint32_t* r;
  Ram ram;
  uint32_t next;
  const StackObserver::Floor& floor;

  bool set(unsigned number, uint32_t value) const {
    r[number] = value;
    return true;
  }

  bool load(uint32_t address, unsigned size, uint32_t& value) const {
    if (!ram.holds(address, size)) return false;
    value = ram.load(address, size);
    return true;
  }

  bool store(uint32_t address, unsigned size, uint32_t value) const {
    if (!ram.holds(address, size)) return false;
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

// Runs up to `budget` instructions, and says how many it ran.
[[gnu::always_inline]] inline uint64_t run_plain(Thread& thread, Ram ram, const Floors& floors,
                                                 uint64_t budget) {
  FastContext context{thread.r.data(), ram, 0, floors[thread.number]};
  uint32_t pc = thread.pc;
  if (!ram.holds(pc, 2)) return 0;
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

[[gnu::noinline]] uint64_t run_many_plain(Thread& thread, Ram ram, const Floors& floors,
                                          uint64_t budget) {
  return run_plain(thread, ram, floors, budget);
}

}  // namespace

uint32_t FreeRun::threads_that_need_issue() const {
  return machine_.observer != nullptr ? ~0U : unusual_ | with_event_ | scheduler_.paced_threads();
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

unsigned FreeRun::run_plain_slots(uint64_t until) {
  const Ram ram = machine_.memory.ram();
  const uint64_t end = std::max(until, kIssueToAct) - kIssueToAct;
  const Floors& floors = floors_of(machine_);
  const uint32_t need_issue = threads_that_need_issue();
  for (uint64_t now = scheduler_.next_slot(slot()); now < end; ++now) {
    const unsigned number = scheduler_.pick(now);
    if (number == Scheduler::kNobody) {
      now = scheduler_.next_slot(now + 1) - 1;
      continue;
    }
    Thread& thread = core_.threads[number];
    if (((need_issue | scheduler_.paced_threads()) & bit(number)) == 0) {
      if (scheduler_.is_alone()) {
        const uint64_t done =
            run_many_plain(thread, ram, floors, scheduler_.issues_before(number, now, end));
        if (done != 0) {
          now = scheduler_.go_on_alone(number, now, done);
          continue;
        }
      } else if (run_plain(thread, ram, floors, 1) != 0) {
        scheduler_.go_on(number, now);
        continue;
      }
    }
    core_.cycle = now + kIssueToAct;
    return number;
  }
  core_.cycle = until;
  return Scheduler::kNobody;
}

}  // namespace weft::model
