#include <algorithm>
#include <array>
#include <tuple>

#include "tools/toolchain/optimizer/flow.hpp"
#include "tools/toolchain/optimizer/steps.hpp"

namespace weft::toolchain {
namespace {

using CyclesByRegister = std::array<int, isa::kRegisters>;

constexpr int kNotSoon = 100;

int latency_of(const AsmOp& op) {
  return op.kind == AsmOp::Kind::Instruction ? isa::latency(op.instruction.opcode) : 0;
}

template <typename Action>
void for_each_register(RegisterSet set, Action action) {
  for (; set != 0; set &= set - 1) action(std::countr_zero(set));
}

// What the hardware waits for: a call does not read its arguments.
RegisterSet awaited_by(const AsmOp& op) {
  return op.kind == AsmOp::Kind::Instruction ? isa::registers_read(op.instruction) : op.reads();
}

// The cycles of a burst thread that runs alone, with the flags that the linker will set.
class IssueClock {
 public:
  int wait_before(const AsmOp& op) const {
    int wait = 0;
    for_each_register(awaited_by(op), [&](int i) { wait = std::max(wait, ready_[i] - now_); });
    return wait;
  }

  void issue(const AsmOp& op) {
    if (op.kind == AsmOp::Kind::Fence) return;
    // A flag on the instruction before costs all of that one's latency.
    if (const int wait = wait_before(op); wait > 0) now_ += std::max(wait, last_latency_);
    last_latency_ = latency_of(op);
    ++now_;
    for_each_register(op.writes(), [&](int i) { ready_[i] = now_ + last_latency_; });
  }

  // `first_reads` counts from the end of the block.
  int total(const CyclesByRegister& first_reads) const {
    int end = now_;
    for (size_t i = 0; i < ready_.size(); ++i) end = std::max(end, ready_[i] - first_reads[i]);
    return end;
  }

 private:
  int now_ = 0;
  int last_latency_ = 0;
  CyclesByRegister ready_{};
};

// What makes one instruction more urgent than another that is as ready.
enum class Urgency : uint8_t {
  Delays,  // the latencies on its way to the end of the block
  Path     // those and the instructions on that way
};

// Builds the order from the front. At every step the rest of the block is still a correct program,
// from which one instruction moves up.
class BlockScheduler {
 public:
  BlockScheduler(const AsmFunction& function, std::vector<AsmOp> ops, RegisterSet live_at_end,
                 const CyclesByRegister& first_reads)
      : function_(function),
        ops_(std::move(ops)),
        live_at_end_(live_at_end),
        first_reads_(first_reads) {}

  std::vector<AsmOp> run(Urgency urgency, size_t window) && {
    measure_heights(urgency);
    for (size_t front = 0; front < ops_.size(); ++front) {
      const size_t next = choose(front, window);
      std::rotate(&ops_[front], &ops_[next], &ops_[next] + 1);
      std::rotate(&heights_[front], &heights_[next], &heights_[next] + 1);
      clock_.issue(ops_[front]);
    }
    return std::move(ops_);
  }

 private:
  void measure_heights(Urgency urgency) {
    const int step = urgency == Urgency::Path ? 1 : 0;
    CyclesByRegister readers;  // the greatest height of those that read each register's value
    for (size_t i = 0; i < readers.size(); ++i) readers[i] = -first_reads_[i];
    heights_.assign(ops_.size(), 0);
    for (size_t index = ops_.size(); index-- > 0;) {
      const AsmOp& op = ops_[index];
      int& height = heights_[index];
      for_each_register(op.writes(), [&](int i) {
        height = std::max(height, std::exchange(readers[i], -kNotSoon) + latency_of(op) + step);
      });
      for_each_register(awaited_by(op), [&](int i) { readers[i] = std::max(readers[i], height); });
    }
  }

  size_t choose(size_t front, size_t window) {
    std::vector<std::tuple<int, int, size_t>> candidates;
    RegisterSet written = 0;
    for (size_t i = front; i < std::min(ops_.size(), front + window) && !ops_[i].is_barrier();
         ++i) {
      if ((ops_[i].reads() & written) == 0 && keeps_memory_order(front, i)) {
        candidates.emplace_back(clock_.wait_before(ops_[i]), -heights_[i], i);
      }
      written |= ops_[i].writes();
    }
    std::ranges::sort(candidates);
    for (const auto& [wait, height, index] : candidates) {
      if (free_destinations(front, index)) return index;
    }
    return front;
  }

  // Stores stay in order. So do loads in a function with fences, as a volatile access may be
  // several.
  bool keeps_memory_order(size_t front, size_t index) const {
    const AsmInstruction& moved = ops_[index].instruction;
    if (!moved.is_load() && !moved.is_store()) return true;
    return std::none_of(&ops_[front], &ops_[index], [&](const AsmOp& op) {
      const AsmInstruction& passed = op.instruction;
      if (passed.is_store()) return moved.is_store() || may_overlap(moved, passed);
      if (!passed.is_load()) return false;
      if (function_.has_fence && !op.is_pure() && !ops_[index].is_pure()) return true;
      return moved.is_store() && may_overlap(passed, moved);
    });
  }

  // Renames any result of the instruction that would spoil a register for those that it passes.
  bool free_destinations(size_t front, size_t index) {
    RegisterSet in_use = 0;
    for (size_t i = front; i < index; ++i) in_use |= ops_[i].reads() | ops_[i].writes();
    AsmOp& op = ops_[index];
    if ((op.writes() & op.pinned() & in_use) != 0) return false;
    return std::ranges::all_of(op.instruction.row().writes, [&](char role) {
      return role < 'a' || !has_register(in_use, op.instruction.field(role)) ||
             (!op.instruction.updates(role) && rename(front, index, role));
    });
  }

  static bool updates_register(const AsmOp& op, unsigned number) {
    return op.kind == AsmOp::Kind::Instruction &&
           std::ranges::any_of(op.instruction.row().writes, [&](char role) {
             return role >= 'a' && op.instruction.updates(role) &&
                    op.instruction.field(role) == number;
           });
  }

  // The last instruction that reads what the one at `index` leaves in a register, or that one
  // itself. Nothing if the value must be in that very register.
  std::optional<size_t> last_reader(size_t index, unsigned number) const {
    size_t last = index;
    for (size_t i = index + 1; i < ops_.size(); ++i) {
      const AsmOp& op = ops_[i];
      if (has_register(op.reads(), number)) {
        if (has_register(op.pinned(), number)) return {};
        last = i;
      }
      if (has_register(op.writes(), number) && !updates_register(op, number)) return last;
    }
    return has_register(live_at_end_, number) ? std::nullopt : std::optional(last);
  }

  RegisterSet live_before(size_t index) const {
    RegisterSet live = 0, decided = 0;
    for (size_t i = index; i < ops_.size() && (function_.usable & ~decided) != 0; ++i) {
      live |= ops_[i].reads() & ~decided;
      decided |= ops_[i].reads() | ops_[i].writes();
    }
    return live | (live_at_end_ & ~decided);
  }

  bool rename(size_t front, size_t index, char role) {
    const unsigned old = ops_[index].instruction.field(role);
    const auto last = last_reader(index, old);
    if (!last) return false;
    RegisterSet taken = live_before(*last) | ops_[index].writes();
    if (updates_register(ops_[*last], old)) taken |= ops_[*last].writes();
    for (size_t i = front; i < *last; ++i) {
      if (i != index) taken |= ops_[i].reads() | ops_[i].writes();
    }
    const RegisterSet free = function_.usable & ~taken;
    if (free == 0) return false;
    // The low registers are the likeliest to hold an argument that the debugger can still show.
    const unsigned fresh = std::bit_width(free) - 1;
    ops_[index].instruction.field(role) = fresh;
    for (size_t i = index + 1; i <= *last; ++i) {
      AsmInstruction& reader = ops_[i].instruction;
      for (const char source : ops_[i].kind == AsmOp::Kind::Instruction ? reader.row().reads : "") {
        if (source >= 'a' && reader.field(source) == old) reader.field(source) = fresh;
      }
    }
    return true;
  }

  const AsmFunction& function_;
  std::vector<AsmOp> ops_;
  RegisterSet live_at_end_;
  const CyclesByRegister& first_reads_;
  std::vector<int> heights_;
  IssueClock clock_;
};

// How soon after the end of a block each register may be read.
CyclesByRegister first_reads_after(const AsmFunction& function, const AsmBlock& block) {
  CyclesByRegister first;
  first.fill(kNotSoon);
  if (!block.ops.empty() && block.ops.back().flow() == isa::Flow::Return) first[0] = 0;
  for (const size_t next : block.successors) {
    RegisterSet written = 0;
    int cycle = 0;
    for (const AsmOp& op : function.blocks[next].ops) {
      for_each_register(awaited_by(op) & ~written,
                        [&](int i) { first[i] = std::min(first[i], cycle); });
      written |= op.writes();
      if (++cycle == kNotSoon) break;
    }
  }
  return first;
}

int cycles_of(const std::vector<AsmOp>& ops, const CyclesByRegister& first_reads) {
  IssueClock clock;
  for (const AsmOp& op : ops) clock.issue(op);
  return clock.total(first_reads);
}

}  // namespace

// No one way of choosing is best, so several are tried. An order that gains nothing is not taken.
void schedule_blocks(AsmFunction& function) {
  constexpr std::array<std::pair<Urgency, size_t>, 4> kWays{
      {{Urgency::Delays, 16}, {Urgency::Path, 16}, {Urgency::Delays, 6}, {Urgency::Path, 6}}};
  const std::vector<LiveRegisters> ends = solve_backward<LiveRegisters>(function);
  for (size_t i = ends.size(); i-- > 0;) {
    AsmBlock& block = function.blocks[i];
    const CyclesByRegister first_reads = first_reads_after(function, block);
    int cycles = cycles_of(block.ops, first_reads);
    for (const auto& [urgency, window] : kWays) {
      if (cycles <= std::ssize(block.ops)) break;
      std::vector<AsmOp> ops =
          BlockScheduler(function, block.ops, ends[i].set, first_reads).run(urgency, window);
      if (const int fewer = cycles_of(ops, first_reads); fewer < cycles) {
        cycles = fewer;
        block.ops = std::move(ops);
      }
    }
  }
}

}  // namespace weft::toolchain
