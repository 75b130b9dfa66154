#include "tools/toolchain/optimizer/flow.hpp"

#include <algorithm>
#include <set>

namespace weft::toolchain {
namespace {

// Adds the blocks that lead to `latch` without passing `header`. Adds none if control can come that
// way from outside, as then the edge from `latch` closes no loop.
void add_loop_body(const AsmFunction& function, size_t header, size_t latch,
                   std::set<size_t>& body) {
  std::set<size_t> found{header};
  for (std::vector<size_t> pending{latch}; !pending.empty();) {
    const size_t index = pending.back();
    pending.pop_back();
    if (!found.insert(index).second) continue;
    const AsmBlock& block = function.blocks[index];
    if (block.is_open) return;
    pending.insert(pending.end(), block.predecessors.begin(), block.predecessors.end());
  }
  body.merge(found);
}

// The edges that a depth-first search finds leading back, as pairs of target and source.
std::set<std::pair<size_t, size_t>> back_edges(const AsmFunction& function) {
  enum class Visit : uint8_t { No, Begun, Done };
  std::vector<Visit> visits(function.blocks.size(), Visit::No);
  std::set<std::pair<size_t, size_t>> edges;
  visits[0] = Visit::Begun;
  for (std::vector<std::pair<size_t, size_t>> path{{0, 0}}; !path.empty();) {
    const auto [index, followed] = path.back();
    const std::vector<size_t>& successors = function.blocks[index].successors;
    if (followed == successors.size()) {
      visits[index] = Visit::Done;
      path.pop_back();
      continue;
    }
    const size_t next = successors[path.back().second++];
    if (visits[next] == Visit::Begun) edges.emplace(next, index);
    if (visits[next] != Visit::No) continue;
    visits[next] = Visit::Begun;
    path.emplace_back(next, 0);
  }
  return edges;
}

}  // namespace

std::vector<RegisterSet> live_before_each(const AsmBlock& block, LiveRegisters at_end) {
  std::vector<RegisterSet> live(block.ops.size() + 1, at_end.set);
  for (size_t i = block.ops.size(); i-- > 0;) {
    at_end.step_back(block.ops[i]);
    live[i] = at_end.set;
  }
  return live;
}

bool AsmLoop::contains(size_t block) const { return std::ranges::binary_search(blocks, block); }

std::vector<AsmLoop> find_loops(const AsmFunction& function) {
  std::vector<std::set<size_t>> bodies(function.blocks.size());
  for (const auto& [header, latch] : back_edges(function)) {
    if (!function.blocks[header].is_open) add_loop_body(function, header, latch, bodies[header]);
  }
  std::vector<AsmLoop> loops;
  for (size_t header = 0; header < bodies.size(); ++header) {
    if (bodies[header].empty()) continue;
    loops.push_back({header, {bodies[header].begin(), bodies[header].end()}});
  }
  std::ranges::stable_sort(loops, {}, [](const AsmLoop& loop) { return loop.blocks.size(); });
  return loops;
}

}  // namespace weft::toolchain
