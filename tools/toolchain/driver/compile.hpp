#pragma once

#include <string>
#include <vector>

#include "tools/toolchain/linker/flag_pass.hpp"

namespace weft::toolchain {

// `weft cc`. Returns 0, or 1 when clang has reported an error. Other errors are thrown.
int run_cc(const std::vector<std::string>& arguments);

// Assembles and links one source without the preprocessor or the runtime.
Image assemble_program(std::string_view assembly, FlagRule flags = FlagRule::Full);

}  // namespace weft::toolchain
