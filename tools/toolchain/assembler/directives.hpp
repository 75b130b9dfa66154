#pragma once

#include "tools/toolchain/assembler/builder.hpp"
#include "tools/toolchain/assembler/cursor.hpp"

namespace weft::toolchain {

// Carries out a directive about sections, symbols or data. Fails on any other name.
void assemble_directive(const std::string& name, Cursor& operands, ObjectBuilder& builder);

}  // namespace weft::toolchain
