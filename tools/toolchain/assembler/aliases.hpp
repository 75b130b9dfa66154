// Other names for instructions, registers and constants: clang's, and those of JP5382736B2.
#pragma once

#include <vector>

#include "tools/toolchain/assembler/cursor.hpp"
#include "tools/toolchain/assembler/expression_parser.hpp"

namespace weft::toolchain {

// The XS1 instructions that an alias stands for, or none if this is no alias.
std::vector<std::string> expand_alias(const std::string& mnemonic, Cursor operands);

// The XS1 name of a register, in lower case. Any other word is only put in lower case.
std::string canonical_word(std::string_view word);

// The names that the patent gives to this instruction's constants, or null.
NamedConstants constants_of(std::string_view mnemonic);

}  // namespace weft::toolchain
