// The one place where a node's hardware becomes the parameters of weft_node. The simulator,
// `weft generate` and `weft synth` all build their nodes from it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/system/system.hpp"

namespace weft::system {

struct Parameter {
  std::string name;
  std::uint32_t value = 0;
};

std::vector<Parameter> node_parameters(const Hardware& hardware);

}  // namespace weft::system
