#include "tools/toolchain/timing/loop_check.hpp"

#include <fmt/format.h>

#include <deque>

#include "tools/toolchain/timing/paths.hpp"

namespace weft::toolchain {
namespace {

constexpr size_t kMaxStepsOfCounting = 40'000;

// The nodes after `entry` from which another round of its loop can come, and those rounds.
struct LoopNodes {
  std::set<FlowNode> inside;
  std::set<FlowNode> rounds;
};

LoopNodes nodes_of_loop(const ControlFlow& flow, FlowNode entry) {
  LoopNodes loop;
  std::map<FlowNode, std::vector<FlowNode>> sources;
  const std::string name = loop_name(*flow.mark(entry));
  reverse_postorder(flow.successors(entry), [&](FlowNode node) {
    const TimingMark* mark = flow.mark(node);
    if (mark != nullptr && loop_name(*mark) == name) {
      if (mark->kind != TimingMark::Kind::LoopRound) return std::vector<FlowNode>{};
      loop.rounds.insert(node);
    }
    std::vector<FlowNode> next = flow.successors(node);
    for (const FlowNode each : next) sources[each].push_back(node);
    return next;
  });
  const std::vector<FlowNode> inside = reverse_postorder(
      {loop.rounds.begin(), loop.rounds.end()}, [&](FlowNode node) { return sources[node]; });
  loop.inside = {inside.begin(), inside.end()};
  return loop;
}

}  // namespace

std::string loop_name(const TimingMark& mark) {
  return fmt::format("{} {} {}", mark.name, mark.value, mark.file);
}

bool exceeds_its_bound(const ControlFlow& flow, FlowNode entry, const RegisterValues& values) {
  const LoopNodes loop = nodes_of_loop(flow, entry);
  using State = std::tuple<FlowNode, RegisterValues, int64_t>;  // with the rounds so far
  std::set<State> seen;
  bool has_exceeded = false;
  for (std::deque<State> pending{{entry, values, 0}}; !pending.empty(); pending.pop_front()) {
    const auto& [node, before, rounds] = pending.front();
    const isa::Instruction* instruction = flow.instruction(node);
    RegisterValues after = before;
    if (instruction != nullptr) after.execute(*instruction);
    for (const ControlFlow::Way& way : flow.ways(node)) {
      if (instruction != nullptr && !before.allows(*instruction, way.kind)) continue;
      if (!loop.inside.contains(way.to) || seen.size() > kMaxStepsOfCounting) return false;
      const int64_t count = rounds + (loop.rounds.contains(way.to) ? 1 : 0);
      if (count > flow.mark(entry)->value) {
        has_exceeded = true;
      } else if (seen.emplace(way.to, after, count).second) {
        pending.emplace_back(way.to, after, count);
      }
    }
  }
  return has_exceeded;
}

}  // namespace weft::toolchain
