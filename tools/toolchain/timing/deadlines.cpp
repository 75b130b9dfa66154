#include "tools/toolchain/timing/deadlines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace weft::toolchain {
namespace {

constexpr int64_t kPicosecondsPerNanosecond = 1000;

auto limit_of(const TimingMark& mark) {
  return std::tuple(mark.pace, mark.is_in_nanoseconds, mark.value);
}

// One limit in the source.
class DeadlineCheck {
 public:
  DeadlineCheck(const TimedProgram& program, const TimingFacts& facts, const TimingMark& mark)
      : program_(program), flow_(program.flow()), facts_(facts), mark_(mark) {}

  DeadlineVerdict check(const std::vector<FlowNode>& copies) {
    for (const FlowNode copy : copies) add_copy(copy);
    const std::string subject =
        fmt::format("{}:{}: {}", mark_.file, mark_.line,
                    mark_.kind == TimingMark::Kind::EachEvent ? "the event" : mark_.name);
    if (!time_) time_ = {0, 0, lack_of_a_path()};
    if (!time_->problem.empty()) {
      return {false, fmt::format("{} is not proved: {}", subject, time_->problem)};
    }
    const auto period = static_cast<int64_t>(program_.target().picoseconds_per_cycle);
    const int64_t limit =
        mark_.is_in_nanoseconds ? mark_.value * kPicosecondsPerNanosecond / period : mark_.value;
    const bool holds = time_->worst <= limit;
    return {holds, fmt::format("{} {} {} {}: at most {} cycles{} {}{}{}", subject,
                               holds ? "meets its limit of" : "can miss its limit of", mark_.value,
                               mark_.is_in_nanoseconds ? "ns" : "cycles", time_->worst,
                               mark_.is_in_nanoseconds ? in_nanoseconds(time_->worst) : "",
                               (has_own_pace() ? "when run " : "") + describe_paces(paces_),
                               time_->may_pause ? ", plus pauses" : "", remark(holds))};
  }

 private:
  bool has_own_pace() const { return mark_.pace != TimingMark::kAnyPace; }

  std::string in_nanoseconds(int64_t cycles) const {
    const double picoseconds =
        static_cast<double>(cycles) * program_.target().picoseconds_per_cycle;
    return fmt::format(" ({:.0f} ns)", std::ceil(picoseconds / kPicosecondsPerNanosecond));
  }

  std::string remark(bool holds) const {
    if (holds || paces_.size() == 1 || !paces_.contains(kNoPace)) return "";
    return "; a thread stays timed if weft_set_pace() returns 0";
  }

  std::string lack_of_a_path() const {
    if (mark_.kind == TimingMark::Kind::EachEvent) {
      return "it is in no handler that goes on to wait for events";
    }
    return fmt::format("no path leads to WEFT_DEADLINE_END({})", mark_.name);
  }

  void add(const std::optional<Duration>& time) {
    if (time) time_ = either(time_, *time);
  }

  void add_copy(FlowNode copy) {
    Runners runners = program_.runners_at(copy);
    if (has_own_pace()) runners = {.paces = {static_cast<unsigned>(mark_.pace)}};
    if (runners.has_burst) return add(Duration{0, 0, program_.burst_problem(copy)});
    if (runners.takes_interrupts) return add(Duration{0, 0, "its thread can take interrupts"});
    for (const unsigned pace : runners.paces) {
      paces_.insert(pace);
      ThreadSchedule schedule = program_.schedule(pace);
      // A driver's limit must hold in any program.
      schedule.may_be_beside_paced |= has_own_pace() && program_.target().has_burst;
      if (mark_.kind == TimingMark::Kind::EachEvent) {
        for (const FlowNode handler : handlers_before(copy)) {
          add(program_.measure_event(handler, facts_, schedule));
        }
      } else {
        add(measure_from(copy, schedule));
      }
    }
  }

  std::optional<Duration> measure_from(FlowNode start, const ThreadSchedule& schedule) const {
    TimingQuery query{.from = start, .facts = facts_, .schedule = schedule};
    const std::vector<TimingMark>& marks = flow_.notes().marks;
    for (size_t i = 0; i < marks.size(); ++i) {
      const TimingMark& other = marks[i];
      const bool starts_again = other.kind == mark_.kind && limit_of(other) == limit_of(mark_);
      if (other.name == mark_.name && other.file == mark_.file &&
          (starts_again || other.kind == TimingMark::Kind::End)) {
        query.ends.insert(ControlFlow::node_of_mark(i));
      }
    }
    std::optional<Duration> time = measure_time(flow_, query);
    if (time && time->may_pause && mark_.kind == TimingMark::Kind::Deadline) {
      time->worst += wake_up_cycles(schedule);
    }
    return time;
  }

  // Those from which the thread can get to the node before it has armed a select again.
  std::vector<FlowNode> handlers_before(FlowNode node) const {
    const auto onward = [&](FlowNode each) {
      std::vector<FlowNode> next = flow_.callees(each);
      std::ranges::copy(flow_.successors_without_events(each), std::back_inserter(next));
      return flow_.completes_select(each) ? std::vector<FlowNode>{} : next;
    };
    std::vector<FlowNode> handlers = flow_.all_handlers();
    std::erase_if(handlers, [&](FlowNode handler) {
      return std::ranges::count(reverse_postorder({handler}, onward), node) == 0;
    });
    return handlers;
  }

  const TimedProgram& program_;
  const ControlFlow& flow_;
  const TimingFacts& facts_;
  const TimingMark& mark_;
  std::optional<Duration> time_;
  std::set<unsigned> paces_;
};

}  // namespace

std::vector<DeadlineVerdict> check_deadlines(const TimedProgram& program, TimingFacts facts) {
  using enum TimingMark::Kind;
  facts.other_waits = facts.other_waits.value_or(0);
  const auto key_of = [](const TimingMark& mark) {
    return std::tuple(mark.file, mark.line, mark.name, mark.kind, limit_of(mark));
  };
  std::map<decltype(key_of({})), std::vector<FlowNode>> copies;
  const std::vector<TimingMark>& marks = program.flow().notes().marks;
  for (size_t i = 0; i < marks.size(); ++i) {
    const TimingMark::Kind kind = marks[i].kind;
    if (kind == Deadline || kind == EachRound || kind == EachEvent) {
      copies[key_of(marks[i])].push_back(ControlFlow::node_of_mark(i));
    }
  }
  std::vector<DeadlineVerdict> verdicts;
  verdicts.reserve(copies.size());
  for (const auto& [key, nodes] : copies) {
    verdicts.push_back(DeadlineCheck(program, facts, *program.flow().mark(nodes[0])).check(nodes));
  }
  return verdicts;
}

}  // namespace weft::toolchain
