#pragma once

#include "tools/toolchain/assembler/builder.hpp"
#include "tools/toolchain/assembler/cursor.hpp"

namespace weft::toolchain {

// Matches the operands with the syntax of each table row that has this (lower-case) mnemonic, and
// emits the shortest instruction that fits.
void assemble_instruction(const std::string& mnemonic, Cursor operands, ObjectBuilder& builder);

}  // namespace weft::toolchain
