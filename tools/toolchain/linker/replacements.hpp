// Puts several instructions in the place of one, and moves the labels and fixups that follow.
#pragma once

#include <map>

#include "tools/toolchain/linker/program.hpp"

namespace weft::toolchain {

struct Replacement {
  uint32_t old_size = 0;
  std::vector<uint8_t> bytes{};
  std::vector<Fixup> fixups{};  // with offsets into `bytes`

  void append(const isa::Instruction& instruction) { append_instruction(bytes, instruction); }
  // An instruction whose immediate the linker is to work out from a symbol.
  void append(isa::Instruction instruction, SymbolIndex operand, Location where);
};

// By section, and then by the offset of the instruction that is to go.
using Replacements = std::map<uint32_t, std::map<uint32_t, Replacement>>;

void replace_instructions(Program& program, const Replacements& replacements);

}  // namespace weft::toolchain
