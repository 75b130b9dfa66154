#include <array>

#include "tools/toolchain/optimizer/flow.hpp"
#include "tools/toolchain/optimizer/steps.hpp"

namespace weft::toolchain {
namespace {

constexpr uint32_t low_bits(unsigned count) { return (uint64_t{1} << count) - 1; }

// The bits of each general register on which anything depends.
class UsedBits {
 public:
  uint32_t of_results(const AsmOp& op) const {
    const RegisterSet written = op.writes();
    uint32_t bits = 0;
    for (unsigned number = 0; number < used_.size(); ++number) {
      if (has_register(written, number)) bits |= used_[number];
    }
    return bits;
  }

  void step_back(const AsmOp& op) {
    const uint32_t results = of_results(op);
    if (results == 0 && op.is_pure()) return;
    const RegisterSet written = op.writes(), read = op.reads();
    for (unsigned number = 0; number < used_.size(); ++number) {
      if (has_register(written, number)) used_[number] = 0;
    }
    const AsmInstruction& instruction = op.instruction;
    const bool is_barrier = op.is_barrier();
    if (!is_barrier && instruction.opcode == isa::Opcode::St8) return use_for_store(instruction, 8);
    if (!is_barrier && instruction.opcode == isa::Opcode::St16)
      return use_for_store(instruction, 16);
    const uint32_t bits = is_barrier ? UINT32_MAX : of_operands(instruction, results);
    for (unsigned number = 0; number < used_.size(); ++number) {
      if (has_register(read, number)) used_[number] |= bits;
    }
  }

  bool join(const UsedBits& other) {
    const auto before = used_;
    for (size_t i = 0; i < used_.size(); ++i) used_[i] |= other.used_[i];
    return used_ != before;
  }

 private:
  void use_for_store(const AsmInstruction& store, unsigned width) {
    used_[store.a] |= low_bits(width);
    used_[store.b] = used_[store.c] = UINT32_MAX;
  }

  static uint32_t of_operands(const AsmInstruction& instruction, uint32_t results) {
    using isa::Opcode;
    const uint32_t number = instruction.immediate;
    if (instruction.is_move()) return results;
    switch (instruction.opcode) {
      case Opcode::And:
      case Opcode::Or:
      case Opcode::Xor:
      case Opcode::Not:
      case Opcode::Andnot:
        return results;
      case Opcode::Add:
      case Opcode::Addi:
      case Opcode::Sub:
      case Opcode::Subi:
      case Opcode::Neg:
      case Opcode::Mul:
        return low_bits(std::bit_width(results));
      case Opcode::Shli:
        return uint64_t{results} >> number;
      case Opcode::Shri:
        return uint64_t{results} << number;
      case Opcode::Zexti:
        return results & low_bits(number);
      case Opcode::Sexti:
        return (results & low_bits(number)) | (results > low_bits(number) ? 1U << (number - 1) : 0);
      default:
        return UINT32_MAX;
    }
  }

  std::array<uint32_t, isa::kGeneralRegisters> used_{};
};

bool extends_only_unused_bits(const AsmInstruction& instruction, uint32_t used) {
  return (instruction.opcode == isa::Opcode::Zexti || instruction.opcode == isa::Opcode::Sexti) &&
         used <= low_bits(instruction.immediate);
}

}  // namespace

void remove_unused_results(AsmFunction& function) {
  std::vector<UsedBits> ends = solve_backward<UsedBits>(function);
  std::vector<bool> is_partly_used;  // for each operation that stays, from the last
  bool changed_unused_bits = false;
  for (size_t i = ends.size(); i-- > 0;) {
    std::vector<AsmOp>& ops = function.blocks[i].ops;
    for (size_t index = ops.size(); index-- > 0;) {
      const AsmOp& op = ops[index];
      const uint32_t used = ends[i].of_results(op);
      const bool is_pure = op.is_pure();
      ends[i].step_back(op);
      if (is_pure && (used == 0 || extends_only_unused_bits(op.instruction, used))) {
        changed_unused_bits |= used != 0;
        ops.erase(ops.begin() + index);
      } else {
        is_partly_used.push_back(is_pure && used != UINT32_MAX);
      }
    }
  }
  if (!changed_unused_bits) return;
  // The debugger would show those bits.
  for (AsmBlock& block : function.blocks) {
    for (AsmOp& op : block.ops) {
      if (is_partly_used.back()) op.keeps_result = false;
      is_partly_used.pop_back();
    }
  }
}

}  // namespace weft::toolchain
