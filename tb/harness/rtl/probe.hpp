#pragma once

#include "tb/harness/rtl/verilated_node.hpp"

namespace weft::harness {

// Watches the signals of one node of the RTL, on that node's thread.
class Probe {
 public:
  virtual ~Probe() = default;
  virtual void connect(VerilatedNode& node) = 0;
  // After each rising edge, but for those of an idle node that are skipped.
  virtual void sample(uint64_t cycle) = 0;
};

}  // namespace weft::harness
