// What one instruction costs a timed or a paced thread, by docs/scheduling.md.
#pragma once

#include <weft/arch.h>

#include "tools/toolchain/timing/control_flow.hpp"
#include "tools/toolchain/timing/paths.hpp"

namespace weft::toolchain {

// How a thread gets its slots. Of the three kinds of slot, at least one is possible.
struct ThreadSchedule {
  unsigned pace = kNoPace;
  // The rest is only for a timed thread.
  std::optional<unsigned> runnable_threads = WEFT_PERIOD;  // if slots may not be fixed
  std::optional<unsigned> fixed_slots{};                   // the core's threads, if they may be
  bool may_be_beside_paced = false;
};

// From its issue to that of what comes next on this way, if it does not pause.
Duration cost_of(const ThreadSchedule& schedule, const isa::Instruction& instruction,
                 ControlFlow::Way::Kind way, const std::optional<isa::Instruction>& next);

// What an instruction costs more while its thread lets events in.
int64_t surcharge_with_events_enabled(const ThreadSchedule& schedule, isa::Opcode opcode);

// The most cycles from a wake-up until the instruction that paused issues again.
int64_t wake_up_cycles(const ThreadSchedule& schedule);

}  // namespace weft::toolchain
