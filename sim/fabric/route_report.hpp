// The fabric's part of a deadlock report.
#pragma once

#include <string>
#include <vector>

#include "sim/fabric/node.hpp"

namespace weft::fabric {

// One line for each route that holds an output of the node's switch, and for each packet that waits
// for one. `system` gives the names of the nodes at the far ends of its links.
std::vector<std::string> describe_routes(const system::System& system, unsigned index,
                                         const Node& node);

}  // namespace weft::fabric
