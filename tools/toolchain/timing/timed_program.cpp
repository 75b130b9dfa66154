#include "tools/toolchain/timing/timed_program.hpp"

#include <fmt/format.h>

namespace weft::toolchain {

std::string describe_paces(const std::set<unsigned>& paces) {
  std::string text;
  for (const unsigned pace : paces) {
    if (!text.empty()) text += " or ";
    text += pace == kNoPace ? "as a timed thread" : fmt::format("at pace {}", pace);
  }
  return text;
}

TimedProgram::TimedProgram(const Image& image, const TimingTarget& target)
    : target_(target), flow_(image), classes_(find_thread_classes(flow_, target.has_burst)) {}

Runners TimedProgram::runners_at(FlowNode node) const {
  const auto found = classes_.runners.find(node);
  return found == classes_.runners.end() ? Runners{.paces = {kNoPace}} : found->second;
}

std::string TimedProgram::burst_problem(FlowNode node) const {
  const std::set<unsigned> paces = runners_at(node).paces;
  const bool may_be_refused = paces.upper_bound(kNoPace) != paces.end();
  return fmt::format(
      "a burst thread can run {}, and its time has no bound; main and the first job of PAR_JOBS "
      "start as one, so {}",
      flow_.name(node),
      may_be_refused ? "go on only if weft_set_pace() returns 1"
                     : "call weft_become_timed() or weft_set_pace() first");
}

ThreadSchedule TimedProgram::schedule(unsigned pace) const {
  ThreadSchedule schedule{pace, target_.runnable_threads};
  if (target_.has_fixed_slots) schedule.runnable_threads.reset();
  if (target_.has_fixed_slots || classes_.may_fix_slots || classes_.may_pace) {
    schedule.fixed_slots = target_.core_threads;
  }
  schedule.may_be_beside_paced = classes_.may_pace;
  return schedule;
}

std::optional<Duration> TimedProgram::measure_event(FlowNode handler, const TimingFacts& facts,
                                                    const ThreadSchedule& schedule) const {
  Duration wait = cost_of(schedule, {isa::Opcode::Waiteu}, ControlFlow::Way::Kind::Event, {});
  if (flow_.completes_select(handler)) return wait;
  const auto time = measure_time(
      flow_, {.from = handler, .ends_at_select = true, .facts = facts, .schedule = schedule});
  return time ? std::optional(wait + *time) : std::nullopt;
}

}  // namespace weft::toolchain
