#include "tb/harness/waves/thread_waves.hpp"

#include <fmt/core.h>

#include "tb/harness/report/inspect.hpp"
#include "tools/host/ending.hpp"

namespace weft::harness {
namespace {

// Start-up code runs every thread for a moment.
bool is_start_up(const toolchain::Image& image, uint32_t pc) {
  return host::has_start_block(image) && function_name(image, pc).starts_with('_');
}

}  // namespace

ThreadWaves::ThreadWaves(const Simulation& simulation, unsigned core, WaveLanes::Lane& lane)
    : simulation_(simulation), core_(core), lane_(lane) {
  for (unsigned number = 0; number < simulation.node_of(core).hardware.threads; ++number) {
    const std::string scope = fmt::format("core{}.thread{}", core, number);
    threads_.push_back({lane.add(scope, "function", WaveSignal::kText),
                        lane.add(scope, "instruction", WaveSignal::kText),
                        lane.add(scope, "state", WaveSignal::kText)});
    threads_.back().set_dull(true);
  }
}

bool ThreadWaves::retired(uint64_t cycle, const model::Retirement& retirement) {
  const bool recorded = lane_.move_to(time_of(simulation_.node_of(core_), cycle));
  const bool idle = leaves_thread_idle(simulation_, core_, retirement);
  const Signals& thread = threads_[retirement.thread];
  if (thread.function.is_dull && !is_start_up(simulation_.image(core_), retirement.pc)) {
    thread.set_dull(false);
    if (!first_cycle_of_program_) first_cycle_of_program_ = cycle;
  }
  // Outside the window, only what lasts matters: a running thread soon retires again.
  if (!recorded && !idle && retirement.kind == model::RetireKind::Done) {
    lane_.set_text(thread.state, "");
    return true;
  }
  lane_.set_text(thread.function,
                 idle ? "" : function_name(simulation_.image(core_), retirement.pc));
  lane_.set_text(thread.instruction, idle ? "" : disassembly_at(simulation_, core_, retirement.pc));
  lane_.set_text(thread.state, idle ? "" : state_after(retirement));
  return true;
}

std::string ThreadWaves::state_after(const model::Retirement& retirement) const {
  switch (retirement.kind) {
    case model::RetireKind::Paused:
      return describe_state(simulation_, core_, retirement.thread);
    case model::RetireKind::Trap:
    case model::RetireKind::Halted:
      return "trap " + host::trap_name(retirement.trap_type);
    case model::RetireKind::Event:
      return "event";
    case model::RetireKind::Interrupt:
      return "interrupt";
    default:
      return (retirement.sr >> WEFT_SR_BURST & 1) != 0 ? "burst" : "timed";
  }
}

}  // namespace weft::harness
