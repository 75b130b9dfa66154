// The state of threads, in words. Reports, recordings and the debugger share it.
#pragma once

#include <optional>
#include <string>

#include "tb/harness/simulation.hpp"
#include "tools/isa/isa.hpp"

namespace weft::harness {

// "core 3 thread 1", with the node as well where that is another number.
std::string thread_name(const Simulation& simulation, unsigned core, unsigned number);

// As RAM holds it now.
std::optional<isa::Instruction> instruction_at(const Simulation& simulation, unsigned core,
                                               uint32_t pc);
std::string disassembly_at(const Simulation& simulation, unsigned core, uint32_t pc);
std::string function_name(const toolchain::Image& image, uint32_t pc);
uint32_t stored_value(const model::Store& store);

// The register between the brackets of `res[]`.
std::optional<unsigned> resource_register(const isa::Instruction& instruction);

// Whether the thread has just freed itself, or stopped until its master releases or frees it.
bool leaves_thread_idle(const Simulation& simulation, unsigned core,
                        const model::Retirement& retirement);
// Whether the thread has been started and has not finished.
bool is_live(const Simulation& simulation, unsigned core, unsigned number);
// "runs", or "waits for input from channel end 3".
std::string describe_state(const Simulation& simulation, unsigned core, unsigned number);
// The thread with the pc, sp and lr that it had when it trapped.
model::Thread thread_at_trap(const Simulation& simulation, unsigned core, const host::Trap& trap);
// A line for each frame.
std::string describe_backtrace(const Simulation& simulation, unsigned core,
                               const model::Thread& thread);

}  // namespace weft::harness
