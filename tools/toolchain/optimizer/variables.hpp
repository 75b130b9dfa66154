// Keeps true what the debugging information says of variables in registers.
#pragma once

#include "tools/toolchain/optimizer/text.hpp"

namespace weft::toolchain {

// `originals` are the listing's functions as the compiler wrote them. At each instruction, a
// variable is given the register that holds what the compiler's register held there, or no place.
void relocate_variables(AsmListing& listing, const std::vector<AsmListing::Function>& originals);

}  // namespace weft::toolchain
