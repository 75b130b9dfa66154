#include "tools/toolchain/timing/timing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/toolchain/timing/loop_check.hpp"
#include "tools/toolchain/timing/thread_classes.hpp"

namespace weft::toolchain {
namespace {

constexpr unsigned kMaxTimedCallDepth = 200;
// How many instructions are followed with their values, in one function and in all.
constexpr size_t kMaxUnrolled = 40'000;
constexpr size_t kMaxUnrolledInAll = 200'000;

// A function is first taken as it stands, with every branch free to go either way. If that gives no
// bound, it is unrolled: each node is copied for each set of values that it is reached with. A loop
// that counts to a constant then is no loop.
class TimingAnalysis {
 public:
  TimingAnalysis(const ControlFlow& flow, const TimingQuery& query) : flow_(flow), query_(query) {}

  std::optional<Duration> measure() {
    const bool has_ends = !query_.ends.empty() || query_.ends_at_select;
    const FlowNode goal = has_ends ? kArrived : kReturned;
    Arrivals exits = analyse({query_.from}, has_ends);
    if (has_problem(exits))
      exits = analyse({query_.from, fresh_values(query_.from)}, has_ends, exits);
    return exits.contains(goal) ? std::optional(exits.at(goal)) : std::nullopt;
  }

 private:
  struct Visit {
    FlowNode node;
    std::optional<RegisterValues> values{};  // while unrolling

    auto operator<=>(const Visit&) const = default;
  };

  struct Step {
    Visit to;
    Duration cost;
  };

  static bool has_problem(const Arrivals& exits) {
    return std::ranges::any_of(exits,
                               [](const auto& exit) { return !exit.second.problem.empty(); });
  }

  std::string refusal(FlowNode node, std::string_view cause) const {
    return fmt::format("cannot bound the time at {}: {}", flow_.name(node), cause);
  }

  bool is_end(FlowNode node) const {
    return query_.ends.contains(node) || (query_.ends_at_select && flow_.completes_select(node));
  }

  // What the instruction may add to its cost in slots.
  Duration surcharge(FlowNode node, const isa::Instruction& instruction) const {
    const isa::Row& row = isa::row(instruction.opcode);
    const TimingFacts& facts = query_.facts;
    Duration time{.may_pause = row.unit == isa::Unit::Waiting};
    const auto refuse = [&](std::string_view cause) { time.problem = refusal(node, cause); };
    if (const auto wait = facts.waits.find(node); wait != facts.waits.end()) {
      time.worst = wait->second;
    } else if (time.may_pause && facts.other_waits) {
      time.worst = *facts.other_waits;
    } else if (time.may_pause) {
      refuse(fmt::format("{} may wait; say for how long with --wait {}=CYCLES", row.mnemonic(),
                         flow_.place(node)));
    }
    if (flow_.has_events_enabled(node)) {
      time.worst += surcharge_with_events_enabled(query_.schedule, instruction.opcode);
    }
    if (row.flow == isa::Flow::IndirectCall && flow_.callees(node).empty()) {
      refuse("a call through a pointer whose targets are not known");
    }
    if (row.flow == isa::Flow::KernelCall) refuse("a call of the kernel");
    if (flow_.is_unknown_jump(node)) {
      refuse(fmt::format("where {} leads is not known", row.mnemonic()));
    }
    if (changes_class(flow_, node)) refuse("the thread changes its class or its pace");
    if (instruction.opcode == isa::Opcode::Setps) refuse("set ps can change the thread's slots");
    if (sets_status(instruction, WEFT_SR_IEBLE) && !flow_.notes().interrupt_guards.contains(node)) {
      refuse("the thread enables interrupts");
    }
    return time;
  }

  // A mark takes no time, but a bound that is plainly wrong spoils every path through its loop.
  Duration cost_of_mark(FlowNode node) {
    const TimingMark* mark = flow_.mark(node);
    if (mark == nullptr || mark->kind != TimingMark::Kind::LoopEntry) return {};
    const auto [verdict, is_new] = wrong_bounds_.try_emplace(node);
    if (is_new) verdict->second = exceeds_its_bound(flow_, node, fresh_values(node));
    if (!verdict->second) return {};
    return {0, 0,
            fmt::format("the loop at {}:{} always runs more often than its bound of {}", mark->file,
                        mark->line, mark->value)};
  }

  Duration cost_on(FlowNode node, ControlFlow::Way::Kind way) {
    const isa::Instruction* instruction = flow_.instruction(node);
    if (instruction == nullptr) return cost_of_mark(node);
    const auto next = flow_.image().instruction_at(node + instruction->size);
    return cost_of(query_.schedule, *instruction, way, next) + surcharge(node, *instruction);
  }

  // The time in all that a call can call, up to an end and up to the return.
  Arrivals time_in_callees(const Visit& call) {
    Arrivals all;
    for (const FlowNode callee : flow_.callees(call.node)) {
      Arrivals exits = summarise({callee}, call.node);
      if (call.values && has_problem(exits)) {
        const RegisterValues arguments =
            RegisterValues::relative().with_numbers_of(*call.values, kArgumentSet);
        exits = summarise({callee, arguments}, call.node, exits);
      }
      for (const auto& [exit, time] : exits) arrive(all, exit, time);
    }
    return all;
  }

  Arrivals summarise(const Visit& function, FlowNode call, const Arrivals& otherwise = {}) {
    if (is_end(function.node)) return {{kArrived, {}}};
    if (!flow_.contains(function.node)) return {};
    const auto [summary, is_new] = summaries_.try_emplace(function);
    if (is_new && ++depth_ <= kMaxTimedCallDepth) {
      summary->second = analyse(function, false, otherwise);
    }
    depth_ -= is_new;
    if (summary->second) return *summary->second;
    const Duration unknown{0, 0, refusal(call, "the calls are recursive, or nest too deeply")};
    Arrivals exits{{kReturned, unknown}};
    if (holds_an_end(function.node)) exits[kArrived] = unknown;
    return exits;
  }

  bool holds_an_end(FlowNode function) const {
    const std::vector<FlowNode> nodes = reverse_postorder({function}, [&](FlowNode node) {
      std::vector<FlowNode> next = flow_.successors(node);
      std::ranges::copy(flow_.callees(node), std::back_inserter(next));
      return next;
    });
    return std::ranges::any_of(nodes, [&](FlowNode node) { return is_end(node); });
  }

  // With the numbers that the registers always hold there, such as those set before a loop.
  RegisterValues fresh_values(FlowNode node) {
    if (constants_.empty()) constants_ = find_constant_values(flow_);
    return RegisterValues::relative().with_numbers_of(constants_[node], UINT16_MAX);
  }

  // A loop that has a bound is not unrolled, so what it counts with is forgotten.
  bool is_counted(FlowNode node) const {
    const TimingMark* mark = flow_.mark(node);
    return query_.facts.bounds.contains(node) ||
           (mark != nullptr && mark->kind == TimingMark::Kind::LoopRound);
  }

  Visit next_visit(FlowNode node, const std::optional<RegisterValues>& values) {
    if (is_end(node)) return {kArrived};
    if (!values || node == kReturned) return {node};
    return {node, is_counted(node) ? fresh_values(node) : *values};
  }

  std::vector<Step> steps_from(const Visit& visit, bool returns_to_callers) {
    std::vector<Step> steps;
    Duration in_callees;
    if (!flow_.callees(visit.node).empty()) {
      const Arrivals exits = time_in_callees(visit);
      if (exits.contains(kArrived)) {
        steps.push_back(
            {{kArrived}, cost_on(visit.node, ControlFlow::Way::Kind::Jump) + exits.at(kArrived)});
      }
      if (!exits.contains(kReturned)) return steps;
      in_callees = exits.at(kReturned);
    }
    const isa::Instruction* instruction = visit.values ? flow_.instruction(visit.node) : nullptr;
    std::optional<RegisterValues> after = visit.values;
    if (instruction != nullptr) after->execute(*instruction);
    for (const ControlFlow::Way& way : flow_.ways(visit.node)) {
      if (instruction != nullptr && !visit.values->allows(*instruction, way.kind)) continue;
      // A poll that takes an event has done what the wait is for.
      if (way.kind == ControlFlow::Way::Kind::Event && query_.ends_at_select) {
        steps.push_back({{kArrived}, {}});
        continue;
      }
      const Duration cost = cost_on(visit.node, way.kind) + in_callees;
      if (way.to != kReturned || !returns_to_callers) {
        steps.push_back({next_visit(way.to, after), cost});
        continue;
      }
      for (const FlowNode to : flow_.return_points(visit.node)) {
        steps.push_back({next_visit(to, after ? fresh_values(to) : after), cost});
      }
    }
    return steps;
  }

  // Of the nodes that `start` leads to, those from which an end or the return can be reached.
  std::set<FlowNode> useful_nodes(FlowNode start, bool returns_to_callers) {
    std::map<FlowNode, std::vector<FlowNode>> sources;
    reverse_postorder({start}, [&](FlowNode node) {
      std::vector<FlowNode> next;
      for (const Step& step : steps_from({node}, returns_to_callers)) {
        next.push_back(step.to.node);
        sources[step.to.node].push_back(node);
      }
      return next;
    });
    const std::vector<FlowNode> useful =
        reverse_postorder({kArrived, kReturned}, [&](FlowNode node) { return sources[node]; });
    return {useful.begin(), useful.end()};
  }

  void note_bounds(PathGraph& graph, uint32_t index, FlowNode node) {
    if (query_.facts.bounds.contains(node)) graph.bounds[index] = query_.facts.bounds.at(node);
    const TimingMark* mark = flow_.mark(node);
    if (mark == nullptr) return;
    const bool is_entry = mark->kind == TimingMark::Kind::LoopEntry;
    if (!is_entry && mark->kind != TimingMark::Kind::LoopRound) return;
    PathGraph::Counter& counter = graph.counters[loop_name(*mark)];
    counter.most = mark->value;
    (is_entry ? counter.resets : counter.steps).insert(index);
  }

  std::string loop_problem(FlowNode head, size_t bounds) const {
    if (bounds > 1) return refusal(head, "this loop has more than one bound");
    return refusal(head,
                   fmt::format("a loop; say how often it runs with WEFT_BOUNDED or --bound {}=N",
                               flow_.place(head)));
  }

  // Returns `otherwise` if there is too much to unroll.
  Arrivals analyse(const Visit& start, bool returns_to_callers, const Arrivals& otherwise = {}) {
    if (start.values && unrolled_ > kMaxUnrolledInAll) return otherwise;
    const std::set<FlowNode> useful = useful_nodes(start.node, returns_to_callers);
    std::vector<Visit> visits{start};
    std::map<Visit, uint32_t> indices{{start, 0}, {{kArrived}, kArrived}, {{kReturned}, kReturned}};
    PathGraph graph;
    for (uint32_t index = 0; index < visits.size(); ++index) {
      if (start.values && (index > kMaxUnrolled || ++unrolled_ > kMaxUnrolledInAll))
        return otherwise;
      note_bounds(graph, index, visits[index].node);
      std::vector<PathGraph::Edge>& edges = graph.edges[index];
      for (const Step& step : steps_from(visits[index], returns_to_callers)) {
        if (!useful.contains(step.to.node)) continue;
        const auto [known, is_new] = indices.try_emplace(step.to, visits.size());
        if (is_new) visits.push_back(step.to);
        edges.push_back({known->second, step.cost});
      }
    }
    graph.rank = [&](uint32_t index) { return flow_.rank(visits[index].node); };
    graph.loop_problem = [&](uint32_t head, size_t bounds) {
      return loop_problem(visits[head].node, bounds);
    };
    return find_exits(graph, 0);
  }

  const ControlFlow& flow_;
  const TimingQuery& query_;
  std::map<Visit, std::optional<Arrivals>> summaries_;  // nothing while being worked out
  std::map<FlowNode, RegisterValues> constants_;        // found when first needed
  std::map<FlowNode, bool> wrong_bounds_;
  unsigned depth_ = 0;
  size_t unrolled_ = 0;
};

}  // namespace

std::optional<Duration> measure_time(const ControlFlow& flow, const TimingQuery& query) {
  return TimingAnalysis(flow, query).measure();
}

}  // namespace weft::toolchain
