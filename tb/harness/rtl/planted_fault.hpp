// A deliberate error in what the RTL does, to show that the checker finds it.
#pragma once

#include <string>

#include "tb/harness/rtl/verilated_node.hpp"

namespace weft::harness {

struct PlantedFault {
  enum class Kind {
    kRegister,  // a bit of a register write is wrong
    kStore,     // a bit of a store is wrong
    kToken,     // a token from a link never enters its channel end
    kWire,      // a link wire is inverted for one cycle
    kEdge,      // a clock block's rise goes missing
    kPin,       // a driven pin is inverted for one cycle
  };

  // "KIND@CYCLE" or "KIND@CYCLE:NODE". Throws support::Error.
  static PlantedFault parse(const std::string& text, unsigned nodes);

  // Spoils the outputs of a clock edge, if they hold something to spoil.
  bool strike(NodePorts& ports) const;

  Kind kind = Kind::kRegister;
  uint64_t from_cycle = 0;
  unsigned node = 0;
};

}  // namespace weft::harness
