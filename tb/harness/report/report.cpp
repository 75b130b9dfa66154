#include "tb/harness/report/report.hpp"

#include <fmt/core.h>

#include "sim/fabric/route_report.hpp"
#include "tb/harness/report/inspect.hpp"
#include "tb/harness/report/losses.hpp"
#include "tb/harness/report/wait_graph.hpp"
#include "tools/host/ending.hpp"

namespace weft::harness {
namespace {

std::string explain_trap(const host::Trap& trap) {
  switch (trap.type) {
    case WEFT_ET_LINK_ERROR:
      return fmt::format("channel end {:#010x} has no destination, or the token is not allowed",
                         trap.data);
    case WEFT_ET_ILLEGAL_PC:
      return fmt::format("there is no code at {:#010x}", trap.data);
    case WEFT_ET_ILLEGAL_INSTRUCTION:
      return "not an instruction, or one that is not allowed here";
    case WEFT_ET_ILLEGAL_RESOURCE:
      return fmt::format("resource {:#010x} cannot do this, or holds another token", trap.data);
    case WEFT_ET_LOAD_STORE:
      return fmt::format("address {:#010x} is misaligned or has no memory", trap.data);
    case WEFT_ET_ARITHMETIC:
      return "division by zero, or a quotient that does not fit";
    case WEFT_ET_ECALL:
      return "a check in the program failed";
    default:
      return fmt::format("ED is {:#010x}", trap.data);
  }
}

std::string describe_trap(const Simulation& simulation, unsigned core, const host::Trap& trap) {
  std::string text = fmt::format("weft: unhandled trap {} on {}: {}\n", host::trap_name(trap.type),
                                 thread_name(simulation, core, trap.thread), explain_trap(trap));
  if (const std::string message = simulation.image(core).trap_message(trap.pc); !message.empty()) {
    text += fmt::format("  {}\n", message);
  }
  if (const auto instruction = instruction_at(simulation, core, trap.pc)) {
    text += fmt::format("    {:#010x}: {}\n", trap.pc, isa::disassemble(*instruction));
  }
  return text + describe_backtrace(simulation, core, thread_at_trap(simulation, core, trap));
}

// A thread may still run the old instruction, which the model no longer has.
std::string describe_overwritten(const Simulation& simulation, unsigned core, uint32_t pc) {
  const toolchain::Image& image = simulation.image(core);
  if (!image.is_code(pc) || instruction_at(simulation, core, pc) == image.instruction_at(pc))
    return "";
  return "  the program has overwritten this instruction\n";
}

std::string describe_mismatch(const Simulation& simulation, const CheckFailure& failure) {
  const checkers::Mismatch& mismatch = failure.mismatch;
  const unsigned core = simulation.first_core_of(failure.node) + mismatch.core;
  std::string text =
      fmt::format("weft: mismatch at cycle {} on node {}", failure.cycle, failure.node);
  if (mismatch.thread) {
    text += fmt::format(", core {} thread {}, in {}, `{}`", core, *mismatch.thread,
                        simulation.image(core).describe(mismatch.pc),
                        disassembly_at(simulation, core, mismatch.pc));
  }
  return fmt::format("{}:\n  {}\n{}", text, failure.what(),
                     mismatch.thread ? describe_overwritten(simulation, core, mismatch.pc) : "");
}

std::string describe_thread(const Simulation& simulation, const WaitGraph& waits, ThreadId id) {
  std::string text = fmt::format("  {} {}\n", thread_name(simulation, id.core, id.number),
                                 describe_state(simulation, id.core, id.number));
  text += describe_backtrace(simulation, id.core, simulation.engine().thread(id.core, id.number));
  for (const auto& [on, reason] : waits.dependencies(id)) {
    text += on ? fmt::format("    needs {}, {}\n", thread_name(simulation, on->core, on->number),
                             reason)
               : fmt::format("    {}\n", reason);
  }
  return text;
}

std::string describe_threads_but(const Simulation& simulation, std::optional<ThreadId> left_out) {
  const WaitGraph waits(simulation);
  std::string text;
  for (unsigned core = 0; core < simulation.cores().size(); ++core) {
    for (unsigned number = 0; number < simulation.node_of(core).hardware.threads; ++number) {
      const ThreadId id{core, number};
      if (id == left_out || !is_live(simulation, core, number)) continue;
      text += describe_thread(simulation, waits, id);
    }
  }
  for (unsigned node = 0; node < simulation.system().nodes.size(); ++node) {
    const fabric::Node* golden = simulation.engine().golden(node);
    if (golden == nullptr) continue;
    for (const std::string& route : fabric::describe_routes(simulation.system(), node, *golden)) {
      text += fmt::format("  {}\n", route);
    }
  }
  return text;
}

std::string describe_deadlock(const Simulation& simulation) {
  std::string text = fmt::format("weft: deadlock at cycle {}: no thread can run again\n",
                                 simulation.engine().cycle());
  if (const auto cycle = WaitGraph(simulation).find_cycle(); !cycle.empty()) {
    text += "  a circle of waits: ";
    for (const ThreadId id : cycle) text += thread_name(simulation, id.core, id.number) + " -> ";
    text += thread_name(simulation, cycle[0].core, cycle[0].number) + '\n';
  }
  text += describe_threads(simulation);
  if (simulation.golden(0) == nullptr) text += "  --engine check also shows who waits for whom\n";
  return text;
}

std::string describe_ending(const Simulation& simulation) {
  const Ending& ending = *simulation.ending();
  const uint64_t cycle = simulation.engine().cycle();
  switch (ending.kind) {
    case Ending::Kind::kExit:
      return ending.lost_text.empty() ? "" : describe_threads(simulation);
    case Ending::Kind::kBlockedExit:
      return fmt::format("weft: core {} ended with status {}, which never reached the host\n{}",
                         ending.farewell.core, ending.farewell.status,
                         describe_threads(simulation));
    case Ending::Kind::kStackOverflow:
      return ending.overflow->report;
    case Ending::Kind::kLostPacket:
      return describe_threads(simulation);
    case Ending::Kind::kTrap: {
      const auto& [core, status, trap] = ending.farewell;
      return describe_trap(simulation, core, *trap) +
             describe_threads_but(simulation, ThreadId{core, trap->thread});
    }
    case Ending::Kind::kDeadlock:
      return describe_deadlock(simulation);
    case Ending::Kind::kMismatch:
      return describe_mismatch(simulation, *ending.failure);
    case Ending::Kind::kDeviceError:
      return fmt::format("weft: {}\n", ending.device_error);
    case Ending::Kind::kCycleLimit:
      return fmt::format("weft: cycle limit of {} reached\n{}", simulation.options().max_cycles,
                         describe_threads(simulation));
    case Ending::Kind::kInterrupted:
      break;
  }
  return fmt::format("weft: interrupted at cycle {}\n{}", cycle, describe_threads(simulation));
}

}  // namespace

std::string describe_threads(const Simulation& simulation) {
  return describe_threads_but(simulation, std::nullopt);
}

std::string describe_failure(const Simulation& simulation) {
  std::string text = describe_losses(simulation) + describe_ending(simulation);
  if (const std::optional<OtherMains::Unfinished> main = simulation.ending()->unfinished) {
    text += fmt::format(
        "weft: `main` was still running on core {}, and was cut off{}\n"
        "  end every `main` with weft_barrier() to wait for it, or call exit() to stop at once\n",
        main->core, main->could_finish ? " before it could give its status" : "");
  }
  return text;
}

std::string summarise(const Simulation& simulation) {
  const CoreCounts total = simulation.total_counts();
  std::string text = fmt::format("weft: status {} after {} cycles, {} instructions and {} tokens",
                                 simulation.ending()->status(), simulation.engine().cycle(),
                                 total.all_instructions(), total.tokens);
  if (simulation.options().engine == EngineKind::kCheck) {
    text += fmt::format("; {} and {} checked", total.checked_instructions, total.checked_tokens);
  }
  if (simulation.discarded_packets() > 0) {
    text += fmt::format("; packets discarded: {}", simulation.discarded_packets());
  }
  return text + '\n';
}

}  // namespace weft::harness
