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

// The instructions of its function that can follow the one at `start`, and that one.
std::set<uint32_t> reachable_from(uint32_t start, const Frames& function) {
  std::set<uint32_t> reached{start};
  std::vector<uint32_t> pending{start};
  const auto reach = [&](uint32_t address) {
    if (reached.insert(address).second) pending.push_back(address);
  };
  while (!pending.empty()) {
    const uint32_t from = pending.back();
    pending.pop_back();
    auto edge = function.edges.lower_bound({from, 0});
    for (; edge != function.edges.end() && edge->first == from; ++edge) reach(edge->second);
    if (!function.open_jumps.contains(from)) continue;
    for (const auto& [address, state] : function.states) reach(address);
  }
  return reached;
}

enum class WayOut : uint8_t { kNone, kReturn, kExit };

WayOut way_out(const Image& image, uint32_t pc) {
  const Symbol* function = image.function_at(pc);
  if (function == nullptr) return WayOut::kReturn;
  FrameCache frames(image);
  WayOut way = WayOut::kNone;
  for (const uint32_t address : reachable_from(pc, frames.of_function(function->value))) {
    const isa::Instruction instruction = image.instruction_at(address).value_or(isa::Instruction{});
    const isa::Flow flow = isa::row(instruction.opcode).flow;
    const Symbol* callee =
        image.function_at(isa::relative_target(instruction, address).value_or(address));
    if (callee != nullptr && (callee->name == "exit" || callee->name == "_exit")) {
      return WayOut::kExit;
    }
    const bool is_tail_call = image.function_at(address) != function;
    if (flow == isa::Flow::Return || flow == isa::Flow::IndirectJump || is_tail_call) {
      way = WayOut::kReturn;
    }
  }
  return way;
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

bool can_finish(const Image& image, const std::vector<uint32_t>& frames) {
  for (const uint32_t pc : frames) {
    if (const WayOut way = way_out(image, pc); way != WayOut::kReturn) return way == WayOut::kExit;
  }
  return true;
}

}  // namespace weft::toolchain
