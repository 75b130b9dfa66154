#include <algorithm>
#include <array>

#include "tools/toolchain/optimizer/flow.hpp"
#include "tools/toolchain/optimizer/steps.hpp"

namespace weft::toolchain {
namespace {

// A web is a set of writes of one register with all the reads that they reach. It can move to
// another register as a whole, if no web that is live at the same time has that one.
class Coalescer {
 public:
  explicit Coalescer(AsmFunction& function) : function_(function) {}

  void run() {
    find_webs();
    for (const auto& [to, from] : moves_) try_to_join(root(to), root(from));
    for (const auto& [field, web] : fields_) *field = webs_[root(web)].number;
    for (AsmBlock& block : function_.blocks) {
      std::erase_if(block.ops, [](const AsmOp& op) {
        return !op.is_barrier() && op.instruction.is_move() && op.instruction.a == op.instruction.b;
      });
    }
  }

 private:
  struct Web {
    size_t parent;
    unsigned number;
    bool is_pinned;
    std::vector<size_t> rivals{};
  };
  using Webs = std::array<size_t, isa::kGeneralRegisters>;  // that each register belongs to

  size_t new_web(unsigned number, bool is_pinned) {
    webs_.push_back({webs_.size(), number, is_pinned || !has_register(function_.usable, number)});
    return webs_.size() - 1;
  }

  size_t root(size_t web) {
    while (webs_[web].parent != web) web = webs_[web].parent = webs_[webs_[web].parent].parent;
    return web;
  }

  void join(size_t first, size_t second) {
    if (first == second) return;
    if (webs_[first].rivals.size() < webs_[second].rivals.size()) std::swap(first, second);
    Web &kept = webs_[first], &joined = webs_[second];
    joined.parent = first;
    kept.is_pinned |= joined.is_pinned;
    kept.rivals.insert(kept.rivals.end(), joined.rivals.begin(), joined.rivals.end());
    joined.rivals = {};
  }

  void find_webs() {
    const std::vector<LiveRegisters> ends = solve_backward<LiveRegisters>(function_);
    std::vector<Webs> starts(ends.size());
    std::vector<std::vector<RegisterSet>> live;
    for (size_t i = 0; i < ends.size(); ++i) {
      live.push_back(live_before_each(function_.blocks[i], ends[i]));
      for (unsigned number = 0; number < isa::kGeneralRegisters; ++number) {
        starts[i][number] = new_web(number, function_.blocks[i].is_open);
      }
    }
    for (size_t i = 0; i < ends.size(); ++i) {
      AsmBlock& block = function_.blocks[i];
      Webs current = starts[i];
      for (size_t op = 0; op < block.ops.size(); ++op)
        visit(block.ops[op], live[i][op + 1], current);
      for (const size_t next : block.successors) {
        for (unsigned number = 0; number < isa::kGeneralRegisters; ++number) {
          if (!has_register(live[next][0], number)) continue;
          join(root(current[number]), root(starts[next][number]));
        }
      }
    }
  }

  void visit(AsmOp& op, RegisterSet live_after, Webs& current) {
    AsmInstruction& instruction = op.instruction;
    const bool has_fields = op.kind == AsmOp::Kind::Instruction;
    const RegisterSet pinned = op.pinned(), read = op.reads(), written = op.writes();
    const Webs before = current;
    RegisterSet updated = 0;
    for (const char role : has_fields ? instruction.row().reads : "") {
      if (role < 'a' || instruction.field(role) >= isa::kGeneralRegisters) continue;
      fields_.emplace_back(&instruction.field(role), before[instruction.field(role)]);
      if (instruction.updates(role)) updated |= register_bit(instruction.field(role));
    }
    for (unsigned number = 0; number < isa::kGeneralRegisters; ++number) {
      if (has_register(read & pinned, number)) webs_[root(before[number])].is_pinned = true;
      if (has_register(written & ~updated, number)) {
        current[number] = new_web(number, has_register(pinned, number));
      }
    }
    for (const char role : has_fields ? instruction.row().writes : "") {
      if (role < 'a' || instruction.field(role) >= isa::kGeneralRegisters) continue;
      fields_.emplace_back(&instruction.field(role), current[instruction.field(role)]);
    }

    RegisterSet rivals = live_after | written;
    if (has_fields && instruction.is_move()) {
      moves_.emplace_back(current[instruction.a], before[instruction.b]);
      rivals &= ~register_bit(instruction.b);  // the two hold the same
    }
    for (unsigned number = 0; number < isa::kGeneralRegisters; ++number) {
      if (!has_register(written, number)) continue;
      for (unsigned other = 0; other < isa::kGeneralRegisters; ++other) {
        if (other == number || !has_register(rivals, other)) continue;
        webs_[root(current[number])].rivals.push_back(current[other]);
        webs_[root(current[other])].rivals.push_back(current[number]);
      }
    }
  }

  void try_to_join(size_t first, size_t second) {
    RegisterSet choices = function_.usable;
    for (const size_t web : {first, second}) {
      if (webs_[web].is_pinned) choices &= register_bit(webs_[web].number);
      for (const size_t rival : webs_[web].rivals) {
        if (root(rival) == first || root(rival) == second) return;
        choices &= ~register_bit(webs_[root(rival)].number);
      }
    }
    if (choices == 0) return;
    const RegisterSet present =
        choices & (register_bit(webs_[first].number) | register_bit(webs_[second].number));
    webs_[first].number = webs_[second].number = std::countr_zero(present != 0 ? present : choices);
    join(first, second);
  }

  AsmFunction& function_;
  std::vector<Web> webs_;
  std::vector<std::pair<uint8_t*, size_t>> fields_;
  std::vector<std::pair<size_t, size_t>> moves_;
};

}  // namespace

void coalesce_moves(AsmFunction& function) { Coalescer(function).run(); }

}  // namespace weft::toolchain
