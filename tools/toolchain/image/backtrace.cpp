#include "tools/toolchain/image/backtrace.hpp"

#include <weft/arch.h>

#include "tools/toolchain/image/frames.hpp"

namespace weft::toolchain {
namespace {

class FrameCache {
 public:
  explicit FrameCache(const Image& image) : image_(image) {}

  const FrameState* state_at(uint32_t address) {
    const Symbol* function = image_.function_at(address);
    if (function == nullptr) return nullptr;
    const auto [entry, is_new] = functions_.try_emplace(function);
    if (is_new) entry->second = trace_frames(image_, function->value);
    const auto state = entry->second.states.find(address);
    return state == entry->second.states.end() ? nullptr : &state->second;
  }

  // The call that returns to `address`.
  std::optional<uint32_t> call_before(uint32_t address) {
    for (const uint32_t size : {2, 4}) {
      const auto call = image_.instruction_at(address - size);
      if (!call || call->size != size || state_at(address - size) == nullptr) continue;
      const isa::Flow flow = isa::row(call->opcode).flow;
      if (flow == isa::Flow::Call || flow == isa::Flow::IndirectCall) return address - size;
    }
    return std::nullopt;
  }

 private:
  const Image& image_;
  std::map<const Symbol*, Frames> functions_;
};

}  // namespace

std::vector<uint32_t> backtrace(const Image& image, uint32_t pc,
                                const std::array<uint32_t, isa::kRegisters>& registers,
                                const WordReader& read_word) {
  FrameCache frames(image);
  std::vector<uint32_t> trace{pc};
  uint32_t sp = registers[WEFT_REG_SP];
  std::optional<uint32_t> link = registers[WEFT_REG_LR];
  std::optional<uint32_t> frame_pointer = registers[kFramePointer];
  while (const FrameState* state = frames.state_at(trace.back())) {
    if (!state->is_sp_known && !(frame_pointer && state->frame_pointer_depth)) break;
    const uint32_t entry_sp = state->is_sp_known ? sp + 4 * state->depth
                                                 : *frame_pointer + 4 * *state->frame_pointer_depth;
    // Each caller's frame lies higher, which ends the walk on a damaged stack too.
    if (trace.size() > 1 && entry_sp <= sp) break;
    const auto restore = [&](const FrameState::Saved& saved, std::optional<uint32_t> value) {
      if (saved.in_register && value) return value;
      return saved.depth ? read_word(entry_sp - 4 * *saved.depth) : std::nullopt;
    };
    const auto return_address = restore(state->link, link);
    const auto call = return_address ? frames.call_before(*return_address) : std::nullopt;
    if (!call) break;
    trace.push_back(*call);
    frame_pointer = restore(state->frame_pointer, frame_pointer);
    link.reset();
    sp = entry_sp;
  }
  return trace;
}

}  // namespace weft::toolchain
