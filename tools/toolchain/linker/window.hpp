// Variables in the Wishbone window. They lie beyond the reach of dp and cp, and outside the RAM
// that a loader fills.
#pragma once

#include "tools/toolchain/linker/program.hpp"

namespace weft::toolchain {

// The runtime's function that gives them their first values, before any constructor runs.
inline constexpr const char* kWindowLoader = "__weft_load_wishbone";
inline constexpr const char* kWindowStart = "__wishbone_start";
inline constexpr const char* kWindowValuesEnd = "__wishbone_values_end";  // only zeros follow
inline constexpr const char* kWindowEnd = "__wishbone_end";
inline constexpr int64_t kMostStoredWindowBytes = 64 << 20;

// Such a section lies after the others, and takes no room in the program's file.
bool holds_only_zeros(const Section& section);

// The compiler reaches every variable from dp or cp. This replaces each such access to the window
// by instructions that take the address from a new constant.
void rewrite_window_accesses(Program& program);

}  // namespace weft::toolchain
