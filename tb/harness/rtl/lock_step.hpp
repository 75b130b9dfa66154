#pragma once

#include "sim/fabric/node.hpp"
#include "tb/checkers/fabric/node_checker.hpp"
#include "tb/harness/rtl/verilated_node.hpp"

namespace weft::harness {

// The golden model of a node that has just left reset, following its RTL.
class LockStep {
 public:
  LockStep(const system::Node& description, VerilatedNode& rtl, uint64_t first_cycle);

  // These throw checkers::Mismatch.
  void step(uint64_t cycle) { checker_.step(cycle - first_cycle_); }
  void check_at_end() { checker_.check_at_end(); }
  void check_at_rest() { checker_.check_at_rest(); }

  fabric::Node& golden() { return golden_; }

 private:
  fabric::Node golden_;
  checkers::NodeChecker checker_;
  uint64_t first_cycle_;
};

}  // namespace weft::harness
