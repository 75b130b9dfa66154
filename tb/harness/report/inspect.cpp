#include "tb/harness/report/inspect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "tools/toolchain/image/backtrace.hpp"

namespace weft::harness {
namespace {

constexpr size_t kFramesShown = 24;

}  // namespace

std::string thread_name(const Simulation& simulation, unsigned core, unsigned number) {
  const unsigned node = simulation.cores()[core].node;
  return node == core ? fmt::format("core {} thread {}", core, number)
                      : fmt::format("core {} (node {}) thread {}", core, node, number);
}

std::optional<isa::Instruction> instruction_at(const Simulation& simulation, unsigned core,
                                               uint32_t pc) {
  std::array<uint8_t, 4> code{};
  for (const size_t size : {4, 2}) {
    const auto bytes = std::span(code).first(size);
    if (simulation.engine().read(core, pc, bytes)) return isa::decode(bytes);
  }
  return std::nullopt;
}

std::string disassembly_at(const Simulation& simulation, unsigned core, uint32_t pc) {
  const auto instruction = instruction_at(simulation, core, pc);
  return instruction ? isa::disassemble(*instruction) : "(illegal)";
}

std::string function_name(const toolchain::Image& image, uint32_t pc) {
  const toolchain::Symbol* function = image.function_at(pc);
  return function != nullptr ? toolchain::demangle(function->name) : "(unknown)";
}

uint32_t stored_value(const model::Store& store) {
  const uint32_t mask = ~0U >> (32 - 8 * std::popcount(store.bytes));
  return store.data >> 8 * std::countr_zero(store.bytes) & mask;
}

std::optional<unsigned> resource_register(const isa::Instruction& instruction) {
  constexpr std::string_view kOperand = "res[%";
  const std::string_view syntax = isa::row(instruction.opcode).syntax;
  const size_t at = syntax.find(kOperand);
  if (at == std::string_view::npos) return std::nullopt;
  return instruction.field(syntax[at + kOperand.size()]);
}

bool leaves_thread_idle(const Simulation& simulation, unsigned core,
                        const model::Retirement& retirement) {
  const auto instruction = instruction_at(simulation, core, retirement.pc);
  const bool paused = retirement.kind == model::RetireKind::Paused;
  return instruction && instruction->opcode == (paused ? isa::Opcode::Ssync : isa::Opcode::Freet);
}

bool is_live(const Simulation& simulation, unsigned core, unsigned number) {
  const model::Thread thread = simulation.engine().thread(core, number);
  if (thread.state == model::ThreadState::Free) return false;
  if (simulation.golden(core) != nullptr) return thread.state != model::ThreadState::Parked;
  model::Retirement latest;
  latest.kind = thread.state == model::ThreadState::Paused ? model::RetireKind::Paused
                                                           : model::RetireKind::Done;
  latest.pc = thread.pc;
  return !leaves_thread_idle(simulation, core, latest);
}

std::string describe_state(const Simulation& simulation, unsigned core, unsigned number) {
  const model::Thread thread = simulation.engine().thread(core, number);
  switch (thread.state) {
    case model::ThreadState::Free:
      return "is free";
    case model::ThreadState::Parked:
      return "waits for its master";
    case model::ThreadState::Running:
      return "runs";
    case model::ThreadState::Halted:
      return "has halted";
    case model::ThreadState::Paused:
      break;
  }
  if (const model::Core* golden = simulation.golden(core)) {
    return "waits for " + golden->describe_wait(number);
  }
  const auto instruction = instruction_at(simulation, core, thread.pc);
  const auto resource = instruction ? resource_register(*instruction) : std::nullopt;
  return fmt::format("waits in `{}`{}", disassembly_at(simulation, core, thread.pc),
                     resource ? fmt::format(" for resource {:#010x}", thread.r[*resource]) : "");
}

model::Thread thread_at_trap(const Simulation& simulation, unsigned core, const host::Trap& trap) {
  model::Thread thread = simulation.engine().thread(core, trap.thread);
  thread.pc = trap.pc;
  thread.r[WEFT_REG_SP] = trap.sp;
  thread.r[WEFT_REG_LR] = trap.lr;
  return thread;
}

std::string describe_backtrace(const Simulation& simulation, unsigned core,
                               const model::Thread& thread) {
  const toolchain::Image& image = simulation.image(core);
  const auto frames = toolchain::backtrace(image, thread.pc, thread.r, [&](uint32_t address) {
    return simulation.read_word(core, address);
  });
  std::string text;
  auto frame = frames.begin();
  for (size_t shown = 0; frame != frames.end() && shown < kFramesShown; ++shown) {
    // A recursion takes one line, so that what led to it is seen.
    const auto other = std::find_if(frame, frames.end(), [&](uint32_t pc) { return pc != *frame; });
    text += fmt::format("    {} {}{}\n", shown == 0 ? "at" : "from", image.describe(*frame),
                        other - frame > 1 ? fmt::format(", {} times", other - frame) : "");
    frame = other;
  }
  if (frame != frames.end()) text += fmt::format("    and {} more\n", frames.end() - frame);
  return text;
}

}  // namespace weft::harness
