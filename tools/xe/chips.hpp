// The chips and links that an .xe file names, as Weft nodes.
#pragma once

#include <string_view>
#include <vector>

#include "tools/system/system.hpp"

namespace weft::xe {

struct Chips {
  // Nodes are in the order of the JTAG chain, which is how sectors name them. Their links are off
  // and they have no routes, as after a reset: the file's own code sets those up.
  system::System system;
  std::vector<unsigned> reference_dividers;  // by node
};

// From the XML of the file's system sector. Throws support::Error with the cause.
Chips read_chips(std::string_view xml);

}  // namespace weft::xe
