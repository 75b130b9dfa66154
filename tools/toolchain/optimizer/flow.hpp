// What holds across the blocks of a function.
#pragma once

#include <utility>

#include "tools/toolchain/optimizer/code.hpp"

namespace weft::toolchain {

// The state at the start of each block; nothing where control never comes. Open blocks start as
// `unknown`. A State has step(op), and join(other), which keeps what is true of both and returns
// whether that changed it.
template <typename State>
std::vector<std::optional<State>> solve_forward(const AsmFunction& function, const State& unknown) {
  const size_t count = function.blocks.size();
  std::vector<std::optional<State>> starts(count);
  std::vector<bool> pending(count);
  for (size_t i = 0; i < count; ++i) {
    if (function.blocks[i].is_open) starts[i] = unknown, pending[i] = true;
  }
  for (bool again = true; std::exchange(again, false);) {
    for (size_t i = 0; i < count; ++i) {
      if (!pending[i]) continue;
      pending[i] = false;
      State state = starts[i].value_or(unknown);
      for (const AsmOp& op : function.blocks[i].ops) state.step(op);
      for (const size_t next : function.blocks[i].successors) {
        std::optional<State>& start = starts[next];
        if (start && !start->join(state)) continue;
        if (!start) start = state;
        pending[next] = again = true;
      }
    }
  }
  return starts;
}

// The state at the end of each block. A State has step_back(op), and join(other) as above.
template <typename State>
std::vector<State> solve_backward(const AsmFunction& function) {
  std::vector<State> ends(function.blocks.size());
  for (bool again = true; std::exchange(again, false);) {
    for (size_t i = ends.size(); i-- > 0;) {
      const AsmBlock& block = function.blocks[i];
      State state = ends[i];
      for (size_t op = block.ops.size(); op-- > 0;) state.step_back(block.ops[op]);
      for (const size_t earlier : block.predecessors) {
        again |= ends[earlier].join(state) && earlier >= i;
      }
    }
  }
  return ends;
}

// The registers whose values may yet be read.
struct LiveRegisters {
  RegisterSet set = 0;

  void step_back(const AsmOp& op) { set = (set & ~op.writes()) | op.reads(); }
  bool join(const LiveRegisters& other) { return std::exchange(set, set | other.set) != set; }
};

// What is live before each operation of a block, and lastly at its end.
std::vector<RegisterSet> live_before_each(const AsmBlock& block, LiveRegisters at_end);

// Blocks that go round, and that are entered only at the header.
struct AsmLoop {
  size_t header;
  std::vector<size_t> blocks;  // in ascending order

  bool contains(size_t block) const;
};

// A loop comes before those around it.
std::vector<AsmLoop> find_loops(const AsmFunction& function);

}  // namespace weft::toolchain
