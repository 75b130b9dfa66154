#include "tools/toolchain/timing/thread_classes.hpp"

#include <weft/arch.h>

#include <algorithm>

#include "tools/toolchain/timing/paths.hpp"
#include "tools/toolchain/timing/register_values.hpp"

namespace weft::toolchain {
namespace {

constexpr std::array kPaces{2U, 4U, 8U};

bool lies_in(const ControlFlow& flow, FlowNode node, std::string_view function) {
  const Symbol* symbol = flow.image().function_at(flow.address_of(node));
  return symbol != nullptr && symbol->name == function;
}

bool calls(const ControlFlow& flow, FlowNode node, std::string_view function) {
  return std::ranges::any_of(flow.callees(node),
                             [&](FlowNode callee) { return lies_in(flow, callee, function); });
}

// A function is followed once for each mode in which it is entered, and within it each mode has
// values of its own. So the test of weft_set_pace()'s result parts the two outcomes.
class ClassTracer {
 public:
  ClassTracer(const ControlFlow& flow, bool core_has_burst)
      : flow_(flow), core_has_burst_(core_has_burst) {}

  ThreadClasses trace() {
    find_first_jobs();
    start({WEFT_RAM_BASE}, {});
    while (!pending_.empty()) visit(pending_.extract(pending_.begin()).value());
    for (const auto& entry : values_) {
      const Point& point = entry.first;
      Runners& runners = found_.runners[point.node];
      runners.has_burst |= point.mode.is_burst;
      runners.takes_interrupts |= point.mode.takes_interrupts;
      if (!point.mode.is_burst) runners.paces.insert(point.mode.pace);
      found_.may_pace |= point.mode.pace != kNoPace;
    }
    return std::move(found_);
  }

 private:
  struct Mode {
    bool is_burst = false;
    unsigned pace = kNoPace;
    bool takes_interrupts = false;

    auto operator<=>(const Mode&) const = default;
  };

  // A function, and the mode of its caller.
  using Entry = std::pair<FlowNode, Mode>;

  struct Point {
    Entry entry;
    FlowNode node;
    Mode mode;

    auto operator<=>(const Point&) const = default;
  };

  // Each mode that a step can end in, with the values that go with it.
  using Outcomes = std::vector<std::pair<Mode, RegisterValues>>;

  struct Summary {
    std::map<Mode, RegisterValues> returns;
    std::set<Point> callers;
  };

  void find_first_jobs() {
    for (const uint32_t job : flow_.notes().first_jobs) {
      const isa::Instruction* ldap = flow_.instruction(job);
      const auto function = ldap != nullptr ? isa::relative_target(*ldap, job) : std::nullopt;
      if (!function) continue;
      reverse_postorder({job}, [&](FlowNode node) {
        if (!calls(flow_, node, kRunJobs)) return flow_.successors(node);
        std::ranges::copy(flow_.entries(*function), std::back_inserter(first_jobs_[node]));
        return std::vector<FlowNode>{};
      });
    }
  }

  template <typename Key>
  static bool join_into(std::map<Key, RegisterValues>& known, const Key& key,
                        const RegisterValues& values) {
    const auto [entry, is_new] = known.try_emplace(key, values);
    return is_new || entry->second.join(values);
  }

  void reach(const Point& point, const RegisterValues& values) {
    if (point.node == kReturned) {
      Summary& summary = summaries_[point.entry];
      if (!join_into(summary.returns, point.mode, values)) return;
      pending_.insert(summary.callers.begin(), summary.callers.end());
    } else if (flow_.contains(point.node) && join_into(values_, point, values)) {
      pending_.insert(point);
    }
  }

  void start(const std::set<uint32_t>& addresses, Mode mode) {
    for (const uint32_t address : addresses) {
      for (const FlowNode node : flow_.entries(address)) reach({{node, mode}, node, mode}, {});
    }
  }

  void visit(const Point& point) {
    const RegisterValues before = values_.at(point);
    const isa::Instruction* instruction = flow_.instruction(point.node);
    const Outcomes outcomes =
        instruction != nullptr ? execute(point, *instruction) : Outcomes{{point.mode, before}};
    for (const ControlFlow::Way& way : flow_.ways(point.node)) {
      if (instruction != nullptr && !before.allows(*instruction, way.kind)) continue;
      for (const auto& [mode, values] : outcomes) reach({point.entry, way.to, mode}, values);
    }
  }

  Outcomes execute(const Point& point, const isa::Instruction& instruction) {
    using enum isa::Opcode;
    follow_side_effects(point, instruction);
    RegisterValues values = values_.at(point);
    values.execute(instruction);
    if (!flow_.callees(point.node).empty()) return call(point, values);

    Mode mode = point.mode;
    if (sets_status(instruction, WEFT_SR_BURST) && core_has_burst_) {
      mode.is_burst = true;
      mode.pace = kNoPace;
    }
    mode.is_burst &= !clears_status(instruction, WEFT_SR_BURST);
    if (!flow_.notes().interrupt_guards.contains(point.node)) {
      mode.takes_interrupts |= sets_status(instruction, WEFT_SR_IEBLE);
      mode.takes_interrupts &= !clears_status(instruction, WEFT_SR_IEBLE);
    }
    if (instruction.opcode == Getsr && instruction.immediate == 1U << WEFT_SR_BURST) {
      values.set_number(WEFT_REG_R11, mode.is_burst ? instruction.immediate : 0);
    }
    Outcomes outcomes{{mode, values}};
    if (instruction.opcode != Setps) return outcomes;
    const std::optional<uint32_t> written = values.number(instruction.b);
    found_.may_fix_slots |= !written || written == WEFT_PS_CTRL;
    if (core_has_burst_ && !mode.is_burst && (!written || written == WEFT_PS_PACE)) {
      outcomes.push_back({with_pace(mode, kNoPace), values});
      for (const unsigned pace : kPaces) outcomes.push_back({with_pace(mode, pace), values});
    }
    return outcomes;
  }

  // Starts the threads and the handlers that the point can lead to.
  void follow_side_effects(const Point& point, const isa::Instruction& instruction) {
    using enum isa::Opcode;
    const isa::Opcode opcode = instruction.opcode;
    const auto targets = flow_.notes().targets.find(point.node);
    if (targets != flow_.notes().targets.end() &&
        (opcode == Tinitpc || opcode == Ldapf || opcode == Ldapb)) {
      start(targets->second, {});
    }
    const bool is_unknown_jump = flow_.is_unknown_jump(point.node);
    const bool lets_events_in =
        (is_unknown_jump && takes_events(instruction)) ||
        (flow_.has_events_enabled(point.node) && flow_.handlers(point.node).empty());
    if (point.mode.takes_interrupts || lets_events_in) {
      const Mode masked{point.mode.is_burst, point.mode.pace};
      for (const FlowNode node : flow_.loose_handlers()) reach({{node, masked}, node, masked}, {});
    }
    if (is_unknown_jump && opcode == Bau && long_jumps_.insert(point.mode).second) {
      pending_.insert(set_jumps_.begin(), set_jumps_.end());
    }
  }

  static Mode with_pace(Mode mode, unsigned pace) { return {false, pace, mode.takes_interrupts}; }

  Outcomes call(const Point& point, const RegisterValues& after) {
    // Its one call through a pointer is of the first job, which its own callers stand in for.
    if (lies_in(flow_, point.node, kRunJobs) && flow_.notes().targets.contains(point.node)) {
      return {{point.mode, after}};
    }
    Outcomes outcomes;
    const RegisterValues arguments =
        RegisterValues().with_numbers_of(values_.at(point), kArgumentSet);
    for (const FlowNode callee : flow_.callees(point.node)) {
      if (lies_in(flow_, callee, kSetPace)) {
        set_pace(point.mode, arguments.number(0), after, outcomes);
      } else if (first_jobs_.contains(point.node)) {
        enter(point, callee, arguments, after);
        for (const FlowNode job : first_jobs_.at(point.node)) {
          std::ranges::copy(enter(point, job, {}, after), std::back_inserter(outcomes));
        }
      } else {
        std::ranges::copy(enter(point, callee, arguments, after), std::back_inserter(outcomes));
      }
      if (!lies_in(flow_, callee, kSetJump)) continue;
      set_jumps_.insert(point);
      for (const Mode mode : long_jumps_) outcomes.push_back({mode, {}});
    }
    return outcomes;
  }

  // Returns the ways in which the function is so far known to return.
  Outcomes enter(const Point& caller, FlowNode function, const RegisterValues& arguments,
                 RegisterValues after) {
    const Entry entry{function, caller.mode};
    reach({entry, function, caller.mode}, arguments);
    summaries_[entry].callers.insert(caller);
    Outcomes outcomes;
    for (const auto& [mode, values] : summaries_[entry].returns) {
      after.set_number(0, values.number(0));
      outcomes.emplace_back(mode, after);
    }
    return outcomes;
  }

  void set_pace(Mode mode, std::optional<uint32_t> asked, RegisterValues after,
                Outcomes& outcomes) const {
    after.set_number(0, 0);
    if (asked != kNoPace) outcomes.emplace_back(mode, after);
    after.set_number(0, 1);
    if (!asked || asked == kNoPace) {
      outcomes.emplace_back(mode.is_burst ? mode : with_pace(mode, kNoPace), after);
    }
    for (const unsigned pace : kPaces) {
      if (core_has_burst_ && (!asked || asked == pace)) {
        outcomes.emplace_back(with_pace(mode, pace), after);
      }
    }
  }

  const ControlFlow& flow_;
  bool core_has_burst_;
  std::map<FlowNode, std::vector<FlowNode>> first_jobs_;  // by the call that runs them
  std::map<Point, RegisterValues> values_;
  std::map<Entry, Summary> summaries_;
  std::set<Point> pending_;
  std::set<Point> set_jumps_;
  std::set<Mode> long_jumps_;
  ThreadClasses found_;
};

}  // namespace

ThreadClasses find_thread_classes(const ControlFlow& flow, bool core_has_burst) {
  return ClassTracer(flow, core_has_burst).trace();
}

bool changes_class(const ControlFlow& flow, FlowNode node) {
  const isa::Instruction* instruction = flow.instruction(node);
  return instruction != nullptr &&
         (sets_status(*instruction, WEFT_SR_BURST) || calls(flow, node, kSetPace));
}

}  // namespace weft::toolchain
