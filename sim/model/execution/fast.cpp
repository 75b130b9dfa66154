#include <algorithm>

#include "sim/model/execution/plain.hpp"
#include "sim/model/machine.hpp"

namespace weft::model {
namespace {

// Gives up, with nothing changed, on whatever is out of the ordinary.
struct FastContext {
  uint32_t* r;
  Ram ram;
  uint32_t next;
  uint32_t lowest_sp;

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

  // The top bit is also set when sp has wrapped round.
  bool grow_stack(uint32_t new_sp) const { return static_cast<int32_t>(new_sp - lowest_sp) >= 0; }

  static bool trap(uint32_t /*type*/, uint32_t /*data*/) { return false; }
  static bool other(const Decoded& /*instruction*/) { return false; }
};

uint32_t lowest_sp(const StackObserver* observer, const Thread& thread, const Ram& ram) {
  if (observer == nullptr) return 0;
  const StackObserver::Floor& floor = observer->floors[thread.number];
  if (!ram.holds(floor.limit_word, 4)) return floor.lowest_sp;
  return std::max(floor.lowest_sp, ram.load(floor.limit_word, 4) + 4);
}

}  // namespace

unsigned Machine::run_plain(Thread& thread, unsigned budget) {
  FastContext context{thread.r.data(), memory.ram(), 0,
                      lowest_sp(stack_observer, thread, memory.ram())};
  uint32_t pc = thread.pc;
  if (!context.ram.holds(pc, 2)) return 0;
  unsigned done = 0;
  for (; done < budget; ++done) {
    const Decoded& instruction = context.ram.decoded(pc);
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

}  // namespace weft::model
