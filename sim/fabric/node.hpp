// The golden model of one node: its cores, and the switches and servers between them and its links.
// A Network (network.hpp) runs it free, and a NodeChecker (node_checker.hpp) has it follow the RTL.
#pragma once

#include <memory>

#include "sim/model/core.hpp"
#include "sim/system/system.hpp"

namespace weft::fabric {

class Node {
 public:
  // Its cores are started, with empty RAM, unless the straps say to boot from a link.
  explicit Node(const system::Node& description);

  unsigned cores() const;
  model::Core& core(unsigned index);
};

}  // namespace weft::fabric
