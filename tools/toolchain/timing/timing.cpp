#include "tools/toolchain/timing/timing.hpp"

#include <algorithm>

#include "tools/support/error.hpp"
#include "tools/toolchain/image/frames.hpp"

namespace weft::toolchain {
namespace {

using isa::Flow;

// The two ways out of a function's graph.
constexpr uint32_t kArrived = UINT32_MAX;
constexpr uint32_t kReturned = UINT32_MAX - 1;
constexpr unsigned kMaxTimedCallDepth = 200;

class TimingAnalysis {
 public:
  TimingAnalysis(const Image& image, const TimingQuery& query) : image_(image), query_(query) {
    for (const auto& [address, instruction] : image.instructions()) {
      instructions_[address] = instruction;
      functions_[typed_function_at(address)].push_back(address);
    }
    rank_instructions();
    find_return_points();
  }

  Duration measure() {
    for (const uint32_t address : {query_.from, query_.to.value_or(query_.from)}) {
      if (!instructions_.contains(address))
        support::fail("no instruction starts at {}", name(address));
    }
    const Arrivals exits = analyse(query_.from, query_.to.has_value());
    const auto time = exits.find(query_.to ? kArrived : kReturned);
    if (time == exits.end()) {
      support::fail("no path leads from {} to {}", name(query_.from),
                    query_.to ? name(*query_.to) : "a return");
    }
    if (!time->second.problem.empty()) throw support::Error(time->second.problem);
    return time->second;
  }

 private:
  std::string name(uint32_t address) const {
    return fmt::format("{:#x}, {}", address, image_.describe(address));
  }

  // Null for all code that has only labels, where a computed jump could lead to any of them.
  const Symbol* typed_function_at(uint32_t address) const {
    const Symbol* function = image_.function_at(address);
    return function != nullptr && function->kind == SymbolKind::Function ? function : nullptr;
  }

  // As the options take it.
  std::string place(uint32_t address) const {
    const Symbol* function = image_.function_at(address);
    if (function == nullptr) return fmt::format("{:#x}", address);
    return fmt::format("{}+{:#x}", function->name, address - function->value);
  }

  std::string refusal(uint32_t address, std::string_view cause) const {
    return fmt::format("cannot bound the time at {}: {}", name(address), cause);
  }

  Duration divide_time(const Duration& slot) const {
    if (query_.fixed_slots)
      return {WEFT_FIXED_DIVIDE_SLOTS * slot.worst, WEFT_FIXED_DIVIDE_SLOTS * slot.worst};
    // Each other thread may be ahead of it at the divider, and then for a slot.
    const int64_t others = query_.threads - 1;
    return {WEFT_DIVIDE_CYCLES,
            WEFT_DIVIDE_CYCLES + others * (WEFT_DIVIDER_OCCUPANCY + 1) + slot.worst - slot.best};
  }

  Duration cost_of(uint32_t address) const {
    const int64_t spacing = std::max<unsigned>(WEFT_PERIOD, query_.threads);
    Duration time{query_.fixed_slots ? spacing : WEFT_PERIOD, spacing};
    const isa::Row& row = isa::row(instructions_.at(address).opcode);
    if (row.unit == isa::Unit::Divide) return divide_time(time);
    if (const auto wait = query_.waits.find(address); wait != query_.waits.end()) {
      time.worst += wait->second;
    } else if (row.unit == isa::Unit::Waiting && query_.other_waits) {
      time.worst += *query_.other_waits;
    } else if (row.unit == isa::Unit::Waiting) {
      time.problem =
          refusal(address, fmt::format("{} may wait; say for how long with --wait {}=CYCLES",
                                       row.mnemonic(), place(address)));
    }
    if (row.flow == Flow::IndirectCall) time.problem = refusal(address, "a call through a pointer");
    if (row.flow == Flow::KernelCall) time.problem = refusal(address, "a call of the kernel");
    if (is_computed_jump(address)) {
      time.problem = refusal(address, fmt::format("where {} leads is not known", row.mnemonic()));
    }
    return time;
  }

  bool is_computed_jump(uint32_t address) const {
    const isa::Opcode opcode = instructions_.at(address).opcode;
    const Flow flow = isa::row(opcode).flow;
    return flow == Flow::IndirectJump || flow == Flow::Event || flow == Flow::KernelReturn ||
           opcode == isa::Opcode::Waitet || opcode == isa::Opcode::Waitef ||
           (flow == Flow::TableJump && jump_table_entries(image_, address).empty());
  }

  // Within a function: a call is followed by the instruction after it.
  std::vector<uint32_t> successors(uint32_t address) const {
    if (!instructions_.contains(address)) return {};
    const isa::Instruction& instruction = instructions_.at(address);
    const Symbol* function = typed_function_at(address);
    const uint32_t next = address + instruction.size;
    if (is_computed_jump(address)) {
      std::vector<uint32_t> anywhere = functions_.at(function);
      if (instruction.opcode == isa::Opcode::Bau) anywhere.push_back(kReturned);
      return anywhere;
    }
    switch (isa::row(instruction.opcode).flow) {
      case Flow::Branch:
        return {*isa::relative_target(instruction, address), next};
      case Flow::Jump:
        return {*isa::relative_target(instruction, address)};
      case Flow::TableJump:
        return jump_table_entries(image_, address);
      case Flow::Return:
        return {kReturned};
      case Flow::Stop:
        return {};
      default:
        return is_end_of(function, next) ? std::vector<uint32_t>{} : std::vector{next};
    }
  }

  std::vector<PathGraph::Edge> edges_of(uint32_t address, bool returns_to_callers) {
    const isa::Instruction& instruction = instructions_.at(address);
    Duration cost = cost_of(address);
    std::vector<PathGraph::Edge> edges;
    if (isa::row(instruction.opcode).flow == Flow::Call) {
      const Arrivals callee = summarise(*isa::relative_target(instruction, address), address);
      if (callee.contains(kArrived)) edges.push_back({kArrived, cost + callee.at(kArrived)});
      if (!callee.contains(kReturned)) return edges;
      cost = cost + callee.at(kReturned);
    }
    for (const uint32_t next : successors(address)) {
      const bool goes_up = next == kReturned && returns_to_callers;
      for (const uint32_t to : goes_up ? returns_to_[address] : std::vector{next}) {
        edges.push_back({to == query_.to ? kArrived : to, cost});
      }
    }
    return edges;
  }

  Arrivals summarise(uint32_t function, uint32_t call) {
    if (function == query_.to) return {{kArrived, {}}};
    if (!instructions_.contains(function)) return {};
    const auto [summary, is_new] = summaries_.try_emplace(function);
    if (is_new && ++depth_ <= kMaxTimedCallDepth) summary->second = analyse(function, false);
    depth_ -= is_new;
    return summary->second.value_or(Arrivals{
        {kReturned, {0, 0, refusal(call, "the calls are recursive, or nest too deeply")}}});
  }

  // In the order in which the code's own flow reaches them, which puts a loop's head first even if
  // the analysis starts in its middle.
  void rank_instructions() {
    const auto unranked_successors = [&](uint32_t address) {
      std::vector<uint32_t> next = successors(address);
      std::erase_if(next, [&](uint32_t each) { return ranks_.contains(each); });
      return next;
    };
    for (const auto& entry : instructions_) {
      if (ranks_.contains(entry.first)) continue;
      for (const uint32_t address : reverse_postorder({entry.first}, unranked_successors)) {
        ranks_.try_emplace(address, ranks_.size());
      }
    }
  }

  void find_return_points() {
    std::map<uint32_t, std::vector<uint32_t>> after_calls;
    for (const auto& [address, instruction] : instructions_) {
      if (isa::row(instruction.opcode).flow != Flow::Call) continue;
      after_calls[*isa::relative_target(instruction, address)].push_back(address +
                                                                         instruction.size);
    }
    for (const auto& callee : after_calls) {
      reverse_postorder({callee.first}, [&](uint32_t address) {
        std::vector<uint32_t> next = successors(address);
        if (!next.empty() && next.back() == kReturned) {
          returns_to_[address].insert(returns_to_[address].end(), callee.second.begin(),
                                      callee.second.end());
        }
        return next;
      });
    }
  }

  Arrivals analyse(uint32_t start, bool returns_to_callers) {
    PathGraph graph{.bounds = query_.bounds};
    for (std::vector<uint32_t> pending{start}; !pending.empty();) {
      const uint32_t address = pending.back();
      pending.pop_back();
      if (!instructions_.contains(address) || graph.edges.contains(address)) continue;
      graph.edges[address] = edges_of(address, returns_to_callers);
      for (const PathGraph::Edge& edge : graph.edges[address]) pending.push_back(edge.to);
    }
    graph.rank = [&](uint32_t address) { return ranks_.at(address); };
    graph.loop_problem = [&](uint32_t head, size_t bounds) {
      return refusal(
          head, bounds > 1
                    ? "this loop has more than one bound"
                    : fmt::format("a loop; say how often it runs with --bound {}=N", place(head)));
    };
    return find_exits(graph, start);
  }

  const Image& image_;
  const TimingQuery& query_;
  std::map<uint32_t, isa::Instruction> instructions_;
  std::map<const Symbol*, std::vector<uint32_t>> functions_;  // the instructions of each
  std::map<uint32_t, std::vector<uint32_t>> returns_to_;      // for each return, in every caller
  std::map<uint32_t, std::optional<Arrivals>> summaries_;     // nothing while being worked out
  std::map<uint32_t, size_t> ranks_;
  unsigned depth_ = 0;
};

}  // namespace

Duration measure_time(const Image& image, const TimingQuery& query) {
  return TimingAnalysis(image, query).measure();
}

}  // namespace weft::toolchain
