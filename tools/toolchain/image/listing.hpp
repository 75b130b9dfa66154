#pragma once

#include "tools/toolchain/image/image.hpp"

namespace weft::toolchain {

// What `weft dis` prints: the code with its labels, flags and source lines. If `function` is not
// empty, only that.
std::string list_code(const Image& image, const std::string& function = "");

}  // namespace weft::toolchain
