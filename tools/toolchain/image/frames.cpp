#include "tools/toolchain/image/frames.hpp"

#include <weft/arch.h>

#include <algorithm>

namespace weft::toolchain {
namespace {

using isa::Flow;
using isa::Opcode;

FrameState state_after(const isa::Instruction& instruction, FrameState state) {
  const isa::RegisterSet written = isa::registers_written(instruction);
  const auto writes = [&](unsigned number) { return (written >> number & 1) != 0; };
  const auto is = [&](Opcode opcode, unsigned number) {
    return instruction.opcode == opcode && instruction.a == number;
  };
  const auto save = [&](FrameState::Saved& saved, int64_t depth) {
    if (saved.in_register && state.is_sp_known && !saved.depth) saved.depth = depth;
  };
  const int64_t addressed = state.depth - instruction.immediate;
  if (is(Opcode::Stwsp, WEFT_REG_LR)) save(state.link, addressed);
  for (unsigned number = kFirstKeptRegister; number <= kFramePointer; ++number) {
    FrameState::Saved& saved = state.kept[number - kFirstKeptRegister];
    if (is(Opcode::Stwsp, number)) save(saved, addressed);
    if (writes(number)) saved.in_register = false;
  }
  if (writes(WEFT_REG_LR)) state.link.in_register = false;
  if (is(Opcode::Ldwsp, WEFT_REG_LR) && state.is_sp_known && state.link.depth == addressed) {
    state.link = {};
  }
  if (writes(kFramePointer)) {
    state.frame_pointer_depth.reset();
    if (is(Opcode::Ldawsp, kFramePointer) && state.is_sp_known) {
      state.frame_pointer_depth = addressed;
    }
  }
  if (!writes(WEFT_REG_SP)) return state;

  if (instruction.opcode == Opcode::Entsp) save(state.link, state.depth);
  if (instruction.opcode == Opcode::Entsp || instruction.opcode == Opcode::Extsp) {
    state.depth += instruction.immediate;
  } else if (instruction.opcode == Opcode::Ldawsp || instruction.opcode == Opcode::Retsp) {
    state.depth = addressed;
  } else {
    state.is_sp_known = is(Opcode::Setsp, kFramePointer) && state.frame_pointer_depth;
    if (state.is_sp_known) state.depth = *state.frame_pointer_depth;
  }
  return state;
}

// Keeps only what holds on both paths.
FrameState join(FrameState known, const FrameState& other) {
  known.is_sp_known &= other.is_sp_known && known.depth == other.depth;
  if (known.frame_pointer_depth != other.frame_pointer_depth) known.frame_pointer_depth.reset();
  const auto join_saved = [](FrameState::Saved& saved, const FrameState::Saved& other_saved) {
    saved.in_register &= other_saved.in_register;
    if (saved.depth != other_saved.depth) saved.depth.reset();
  };
  join_saved(known.link, other.link);
  for (size_t i = 0; i < known.kept.size(); ++i) join_saved(known.kept[i], other.kept[i]);
  return known;
}

class FrameTracer {
 public:
  FrameTracer(const Image& image, uint32_t entry)
      : image_(image), entry_(entry), function_(image.function_at(entry)) {}

  Frames trace() {
    explore_from(entry_, {});
    // The rest is reached by computed jumps and by events.
    for (uint32_t address = entry_; open_jump_ && is_own(address);) {
      const auto instruction = image_.instruction_at(address);
      const bool is_padding = instruction == isa::Instruction{Opcode::Addi};
      if (!is_padding && !frames_.states.contains(address)) explore_from(address, *open_jump_);
      address += instruction && image_.is_code(address) ? instruction->size : 2;
    }
    return std::move(frames_);
  }

 private:
  bool is_own(uint32_t address) const {
    return function_ != nullptr && image_.function_at(address) == function_;
  }

  void explore_from(uint32_t start, const FrameState& state) {
    reach(start, state);
    while (!pending_.empty()) {
      const uint32_t address = pending_.back();
      pending_.pop_back();
      if (const auto instruction = image_.instruction_at(address)) visit(address, *instruction);
    }
  }

  void reach(uint32_t address, const FrameState& state) {
    if (!image_.is_code(address)) return;
    const Symbol* owner = image_.function_at(address);
    if (address != entry_ && owner != nullptr && owner->value == address &&
        owner->kind == SymbolKind::Function) {
      frames_.calls.push_back({address, state.depth, address});
      return;
    }
    const auto [known, is_new] = frames_.states.try_emplace(address, state);
    frames_.has_variable_size |= state.depth > known->second.depth;
    const FrameState joined = join(known->second, state);
    if (is_new || joined != known->second) pending_.push_back(address);
    known->second = joined;
  }

  void visit(uint32_t address, const isa::Instruction& instruction) {
    const FrameState before = frames_.states[address];
    const FrameState state = state_after(instruction, before);
    frames_.deepest = std::max(frames_.deepest, state.depth);
    frames_.has_variable_size |= before.is_sp_known && !state.is_sp_known;
    const Flow flow = isa::row(instruction.opcode).flow;
    const auto target = isa::relative_target(instruction, address);
    const uint32_t next = address + instruction.size;
    const bool is_last = is_end_of(function_, next);

    const bool lets_events_in = instruction.opcode == Opcode::Setsr ||
                                instruction.opcode == Opcode::Waitet ||
                                instruction.opcode == Opcode::Waitef;
    const bool is_open = lets_events_in || flow == Flow::Event || flow == Flow::IndirectJump ||
                         flow == Flow::TableJump;
    if (is_open) frames_.open_jumps.insert(address);
    if (is_open && (!open_jump_ || state.depth > open_jump_->depth)) open_jump_ = state;

    const auto go_to = [&](uint32_t successor) {
      frames_.edges.emplace(address, successor);
      reach(successor, state);
    };
    if (flow == Flow::Call || flow == Flow::IndirectCall || flow == Flow::IndirectJump) {
      frames_.calls.push_back({target, state.depth, address});
      if (flow != Flow::IndirectJump && !is_last) go_to(next);
    } else if (flow == Flow::TableJump) {
      for (const uint32_t entry : jump_table_entries(image_, address)) go_to(entry);
    }
    if (flow == Flow::Branch || flow == Flow::Jump) go_to(*target);
    if (flow == Flow::Branch || flow == Flow::KernelCall) go_to(next);
    if (flow == Flow::Next && !is_last) go_to(next);
  }

  const Image& image_;
  uint32_t entry_;
  const Symbol* function_;
  Frames frames_;
  std::vector<uint32_t> pending_;
  std::optional<FrameState> open_jump_;
};

}  // namespace

const Frames& FrameCache::of_function(uint32_t entry) {
  const auto [known, is_new] = functions_.try_emplace(entry);
  if (is_new) known->second = FrameTracer(image_, entry).trace();
  return known->second;
}

const FrameState* FrameCache::state_at(uint32_t address) {
  const Symbol* function = image_.function_at(address);
  if (function == nullptr) return nullptr;
  const auto& states = of_function(function->value).states;
  const auto state = states.find(address);
  return state == states.end() ? nullptr : &state->second;
}

// The entries are branches of one length, and end where one of them leads.
std::vector<uint32_t> jump_table_entries(const Image& image, uint32_t address) {
  std::vector<uint32_t> entries;
  const auto first = image.instruction_at(address + 2);
  for (uint32_t entry = address + 2, end = UINT32_MAX; entry < end; entry += first->size) {
    const auto branch = image.is_code(entry) ? image.instruction_at(entry) : std::nullopt;
    if (!branch || isa::row(branch->opcode).flow != Flow::Jump || branch->size != first->size)
      break;
    entries.push_back(entry);
    const uint32_t target = *isa::relative_target(*branch, entry);
    if (target > entry) end = std::min(end, target);
  }
  return entries;
}

}  // namespace weft::toolchain
