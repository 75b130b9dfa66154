// The optional units that a program needs, as far as its binary shows.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/toolchain/image/image.hpp"

namespace weft::host {

struct UnitUse {
  std::string_view key;  // of the node, in a system file
  std::string evidence;  // such as "`divu r0, r0, r1` at main+0x8"
};

// The first use of each unit. The memory server may be that of any core, and the other units are
// those of the core that runs the program.
std::vector<UnitUse> units_used(const toolchain::Image& image);

}  // namespace weft::host
