// A function of the compiler's assembly, as blocks of instructions that can be rearranged.
#pragma once

#include <bit>
#include <climits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/isa/isa.hpp"

namespace weft::toolchain {

using isa::RegisterSet;

constexpr RegisterSet register_bit(unsigned number) { return 1U << number; }
constexpr RegisterSet first_registers(unsigned count) { return register_bit(count) - 1; }
constexpr bool has_register(RegisterSet set, unsigned number) { return (set >> number & 1) != 0; }

inline constexpr unsigned kMaxArgumentWords = 4;
inline constexpr RegisterSet kGeneralSet = first_registers(isa::kGeneralRegisters);
inline constexpr RegisterSet kCallerSavedSet = first_registers(kMaxArgumentWords) | 1U << 11;
inline constexpr RegisterSet kCalleeSavedSet = kGeneralSet & ~kCallerSavedSet;

struct AsmInstruction : isa::Instruction {
  std::string_view symbol{};             // the operand, if it is no plain number
  std::optional<uint32_t> pool_value{};  // what a load from the compiler's constant pool gives
  bool is_spill = false;                 // of a stack slot that no pointer reaches

  static AsmInstruction of(isa::Opcode opcode, unsigned a, unsigned b, unsigned c = 0);
  static AsmInstruction with_number(isa::Opcode opcode, unsigned a, unsigned b, uint32_t number);
  static AsmInstruction move(unsigned to, unsigned from);

  const isa::Row& row() const { return isa::row(opcode); }
  bool is_move() const { return opcode == isa::Opcode::Addi && immediate == 0; }
  bool is_load() const { return row().unit == isa::Unit::Load; }
  bool is_store() const { return row().unit == isa::Unit::Store; }
  std::optional<uint32_t> constant() const;
  // Whether it reads and writes that field, as `zext` does its first.
  bool updates(char field) const;
  // Whether it only reads operands and writes field a, so that a may be any register.
  bool has_plain_result() const;
  // Makes it read `to` in the fields where it only reads `from`.
  void replace_source(unsigned from, unsigned to);

  bool operator==(const AsmInstruction&) const = default;
};

// Whether a load may read what a store writes, given that the same register means the same address.
bool may_overlap(const AsmInstruction& load, const AsmInstruction& store);

struct AsmOp {
  enum class Kind : uint8_t { Instruction, Fence, InlineAssembly };

  Kind kind = Kind::Instruction;
  AsmInstruction instruction{};
  std::string_view text{};  // of inline assembly, a fence, or the jump table after a `bru`
  // What the calling convention adds. Inline assembly may read and write anything.
  RegisterSet also_reads = 0;
  RegisterSet also_writes = 0;
  bool has_zero_index = false;  // reuse_values() has found that register c holds 0

  // For the debugger.
  std::string location{};    // the operands of its .loc
  unsigned origin = 0;       // how many operations came before it in the compiler's text
  bool keeps_result = true;  // it still writes what it wrote there
  std::string label{};

  RegisterSet reads() const;
  RegisterSet writes() const;
  isa::Flow flow() const;
  bool ends_block() const;
  // Nothing moves across it: a fence, inline assembly, a jump or call, a change of the stack
  // pointer, or whatever else is not plain computation.
  bool is_barrier() const;
  // It does nothing but write general registers, and cannot trap.
  bool is_pure() const;
  // The registers that it reads or writes and that no others can stand in for.
  RegisterSet pinned() const;
};

struct AsmBlock {
  std::vector<std::string_view> labels;
  std::vector<AsmOp> ops;
  bool is_open = false;  // it may be entered from anywhere: by a call, a computed jump or an event
  std::vector<size_t> successors;  // a branch's target comes first
  std::vector<size_t> predecessors;
};

// A directive or a debugger's label, which stays where it was among the operations.
struct AsmMark {
  std::string_view text;
  unsigned origin;
};

struct AsmFunction {
  std::vector<AsmBlock> blocks;
  std::vector<AsmMark> marks;
  unsigned prologue_end = UINT_MAX;  // an origin
  RegisterSet usable = 0;            // for values that need a register
  bool has_fence = false;

  // Fills in successors and predecessors. Fails if a branch leaves the function.
  bool link_blocks();
};

}  // namespace weft::toolchain
