// Programs for a core that has no divider. The linker does the work, so that it covers the C
// library, assembly and stored objects alike.
#pragma once

#include "tools/toolchain/linker/program.hpp"

namespace weft::toolchain {

// The runtime's stand-ins for the instructions. Unlike other functions, they keep every register.
inline constexpr std::array kDivisionEntries{"__weft_divs", "__weft_divu", "__weft_ldivu"};

// Replaces each divide instruction by a call of one of those, which the program must mention.
void replace_divides(Program& program);

}  // namespace weft::toolchain
