#include "tools/toolchain/image/backtrace.hpp"

#include <weft/arch.h>

#include <algorithm>

#include "tools/toolchain/image/frames.hpp"

namespace weft::toolchain {
namespace {

// The call that returns to `address`.
std::optional<uint32_t> call_before(const Image& image, FrameCache& frames, uint32_t address) {
  for (const uint32_t size : {2, 4}) {
    const auto call = image.instruction_at(address - size);
    if (!call || call->size != size || frames.state_at(address - size) == nullptr) continue;
    const isa::Flow flow = isa::row(call->opcode).flow;
    if (flow == isa::Flow::Call || flow == isa::Flow::IndirectCall) return address - size;
  }
  return std::nullopt;
}

std::optional<uint32_t> sp_at_entry(const CallFrame& frame, const FrameState& state) {
  if (state.is_sp_known) return *frame.registers[WEFT_REG_SP] + 4 * state.depth;
  if (!frame.registers[kFramePointer] || !state.frame_pointer_depth) return std::nullopt;
  return *frame.registers[kFramePointer] + 4 * *state.frame_pointer_depth;
}

}  // namespace

std::vector<CallFrame> unwind(const Image& image, uint32_t pc,
                              const std::array<uint32_t, isa::kRegisters>& registers,
                              const WordReader& read_word) {
  FrameCache frames(image);
  std::vector<CallFrame> trace{{pc}};
  std::ranges::copy(registers, trace[0].registers.begin());
  while (const FrameState* state = frames.state_at(trace.back().pc)) {
    CallFrame& frame = trace.back();
    const auto entry_sp = frame.entry_sp = sp_at_entry(frame, *state);
    // Each caller's frame lies higher, which ends the walk on a damaged stack too.
    if (!entry_sp || (trace.size() > 1 && entry_sp <= frame.registers[WEFT_REG_SP])) break;
    const auto restore = [&](const FrameState::Saved& saved, unsigned number) {
      if (saved.in_register && frame.registers[number]) return frame.registers[number];
      return saved.depth ? read_word(*entry_sp - 4 * *saved.depth) : std::nullopt;
    };
    const auto return_address = restore(state->link, WEFT_REG_LR);
    const auto call = return_address ? call_before(image, frames, *return_address) : std::nullopt;
    if (!call) break;
    CallFrame caller{*call};
    caller.registers[WEFT_REG_SP] = entry_sp;
    for (unsigned number = kFirstKeptRegister; number <= kFramePointer; ++number) {
      caller.registers[number] = restore(state->kept[number - kFirstKeptRegister], number);
    }
    trace.push_back(caller);
  }
  return trace;
}

std::vector<uint32_t> backtrace(const Image& image, uint32_t pc,
                                const std::array<uint32_t, isa::kRegisters>& registers,
                                const WordReader& read_word) {
  std::vector<uint32_t> addresses;
  for (const CallFrame& frame : unwind(image, pc, registers, read_word)) {
    addresses.push_back(frame.pc);
  }
  return addresses;
}

}  // namespace weft::toolchain
