// What optimizer/ needs to know and cannot see in the assembly text.
#pragma once

#include "tools/toolchain/ir/module.hpp"

namespace weft::toolchain {

// A note is a comment at the top of the text: one of these, a number of words, and a function's
// name. The first kind says that the function is the compiler's, and how much it returns. The
// second says how much the file's calls pass to a function.
inline constexpr std::string_view kResultNote = "# weft: returns ";
inline constexpr std::string_view kArgumentNote = "# weft: takes ";

// This comment ends inline assembly that is one instruction of plain computation.
inline constexpr std::string_view kOperationNote = "# weft: operation";

// Empty if no function is to be optimised.
std::string optimizer_notes(const IrModule& module);

// Puts each volatile access between two fences, which show in the text as #MEMBARRIER and are no
// code.
void fence_volatile_accesses(IrModule& module);

}  // namespace weft::toolchain
