// The shared library of a Verilated node, which is built on first use.
#pragma once

#include <filesystem>

#include "tools/system/system.hpp"

namespace weft::harness {

// `with_rtl_signals` makes its registers and module ports visible, at a cost in speed.
std::filesystem::path node_library(const system::Hardware& hardware, bool with_rtl_signals);

}  // namespace weft::harness
