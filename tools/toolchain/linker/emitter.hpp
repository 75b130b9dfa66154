#pragma once

#include "tools/toolchain/linker/flag_pass.hpp"
#include "tools/toolchain/linker/layout.hpp"

namespace weft::toolchain {

// Writes out a program that has been laid out and fits in RAM. Fails on an operand out of range.
Image emit_image(const Program& program, const Liveness& live, Layout& layout, FlagRule rule);

}  // namespace weft::toolchain
