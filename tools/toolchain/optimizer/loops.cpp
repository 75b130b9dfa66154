#include <algorithm>

#include "tools/toolchain/optimizer/flow.hpp"
#include "tools/toolchain/optimizer/steps.hpp"

namespace weft::toolchain {
namespace {

RegisterSet live_at_start(const AsmFunction& function, const std::vector<LiveRegisters>& ends,
                          size_t block) {
  return live_before_each(function.blocks[block], ends[block]).front();
}

// `bt c, out; mov...; bu again` becomes `mov...; bf c, again; bu out`. `tail` is the second block.
bool shorten_loop_end(AsmFunction& function, const std::vector<LiveRegisters>& ends,
                      const AsmLoop& loop, size_t tail) {
  AsmBlock& block = function.blocks[tail];
  if (block.ops.empty() || block.ops.back().flow() != isa::Flow::Jump) return false;
  if (block.predecessors != std::vector{tail - 1}) return false;
  AsmBlock& before = function.blocks[tail - 1];
  if (before.ops.empty() || before.ops.back().flow() != isa::Flow::Branch) return false;
  const size_t exit = before.successors.front();
  if (loop.contains(exit)) return false;

  AsmInstruction& branch = before.ops.back().instruction;
  const RegisterSet kept = live_at_start(function, ends, exit) | register_bit(branch.a);
  const auto jump = block.ops.end() - 1;
  const auto can_go_first = [&](const AsmOp& op) {
    return op.is_pure() && (op.writes() & kept) == 0;
  };
  constexpr ptrdiff_t kMaxWasted = 4;  // on the way out
  if (jump - block.ops.begin() > kMaxWasted) return false;
  if (!std::all_of(block.ops.begin(), jump, can_go_first)) return false;

  branch.opcode = branch.opcode == isa::Opcode::Brft ? isa::Opcode::Brff : isa::Opcode::Brft;
  std::swap(branch.symbol, jump->instruction.symbol);
  before.ops.insert(before.ops.end() - 1, block.ops.begin(), jump);
  block.ops.erase(block.ops.begin(), jump);
  if (exit == tail + 1) block.ops.clear();
  return function.link_blocks();
}

class InvariantHoister {
 public:
  InvariantHoister(AsmFunction& function, const AsmLoop& loop) : function_(function), loop_(loop) {}

  // Each invariant goes to a spare register, and leaves a `mov` for reuse_values() to make
  // needless.
  bool run(const std::vector<LiveRegisters>& ends) {
    std::vector<size_t> entries = function_.blocks[loop_.header].predecessors;
    std::erase_if(entries, [&](size_t block) { return loop_.contains(block); });
    if (entries.size() != 1) return false;
    AsmBlock& entry = function_.blocks[entries.front()];
    if (entry.ops.empty()) return false;
    const size_t place = entry.ops.size() - entry.ops.back().ends_block();
    const RegisterSet live = live_before_each(entry, ends[entries.front()])[place];

    for (const size_t block : loop_.blocks) {
      for (const AsmOp& op : function_.blocks[block].ops) {
        written_ |= op.writes();
        if (op.kind == AsmOp::Kind::Instruction && op.instruction.opcode == isa::Opcode::Stwsp) {
          stored_slots_.push_back(op.instruction.immediate);
        }
      }
    }
    RegisterSet spare = function_.usable & ~live & ~written_;
    std::vector<AsmOp> hoisted;
    for (const size_t block : blocks_of_every_turn()) {
      std::vector<AsmOp>& ops = function_.blocks[block].ops;
      for (size_t i = 0; i < ops.size() && spare != 0; ++i) {
        if (!is_invariant(ops[i]) || is_updated_next(ops, i)) continue;
        const unsigned result = std::countr_zero(ops[i].writes());
        const unsigned holder = std::countr_zero(spare);
        AsmOp copy = ops[i];
        copy.origin = entry.ops.back().origin;
        copy.location = entry.ops.back().location;
        copy.keeps_result = false;
        if (copy.instruction.has_plain_result()) {
          copy.instruction.a = holder;
        } else if (has_register(live, result)) {
          continue;
        } else {
          hoisted.push_back(copy);  // such as `ldaw r11, cp[x]`, which has no other form
          copy.instruction = AsmInstruction::move(holder, result);
        }
        hoisted.push_back(copy);
        ops[i].instruction = AsmInstruction::move(result, holder);
        spare &= ~register_bit(holder);
      }
    }
    entry.ops.insert(entry.ops.begin() + place, hoisted.begin(), hoisted.end());
    return !hoisted.empty();
  }

 private:
  // From the header up to the first choice between two ways through the loop.
  std::vector<size_t> blocks_of_every_turn() const {
    std::vector<size_t> blocks{loop_.header};
    while (true) {
      std::vector<size_t> next = function_.blocks[blocks.back()].successors;
      std::erase_if(next, [&](size_t block) { return !loop_.contains(block); });
      if (next.size() != 1 || std::ranges::count(blocks, next.front()) != 0) return blocks;
      blocks.push_back(next.front());
    }
  }

  bool is_invariant(const AsmOp& op) const {
    const AsmInstruction& instruction = op.instruction;
    if (!op.is_pure() || instruction.is_move() || !std::has_single_bit(op.writes())) return false;
    if (instruction.is_spill && std::ranges::count(stored_slots_, instruction.immediate) != 0) {
      return false;
    }
    return (op.reads() & written_) == 0;
  }

  // The `mov` would have to stay before an instruction that changes the value in place.
  static bool is_updated_next(const std::vector<AsmOp>& ops, size_t index) {
    const RegisterSet result = ops[index].writes();
    for (size_t i = index + 1; i < ops.size(); ++i) {
      if ((ops[i].pinned() & ops[i].reads() & result) != 0) return true;
      if ((ops[i].writes() & result) != 0) return ops[i].instruction.updates('a');
    }
    return false;
  }

  AsmFunction& function_;
  const AsmLoop& loop_;
  RegisterSet written_ = 0;
  std::vector<uint32_t> stored_slots_;
};

}  // namespace

void shorten_loop_ends(AsmFunction& function) {
  std::vector<LiveRegisters> ends = solve_backward<LiveRegisters>(function);
  for (const AsmLoop& loop : find_loops(function)) {
    for (const size_t block : loop.blocks) {
      if (shorten_loop_end(function, ends, loop, block)) {
        ends = solve_backward<LiveRegisters>(function);
      }
    }
  }
}

void hoist_invariants(AsmFunction& function) {
  std::vector<LiveRegisters> ends = solve_backward<LiveRegisters>(function);
  for (const AsmLoop& loop : find_loops(function)) {
    if (InvariantHoister(function, loop).run(ends)) ends = solve_backward<LiveRegisters>(function);
  }
}

}  // namespace weft::toolchain
