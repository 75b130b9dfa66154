#pragma once

#include "tools/toolchain/linker/layout.hpp"

namespace weft::toolchain {

// Gives the image its source lines and the sections that are not loaded, such as DWARF's. The
// layout must be final. Pieces of one name are joined, and a label in one is an offset in the
// whole.
void add_information(Image& image, const Program& program, const Liveness& live,
                     const Layout& layout);

}  // namespace weft::toolchain
