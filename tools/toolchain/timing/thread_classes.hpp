// Which threads can run each part of a program. It follows every thread from its start, through
// the calls and the instructions that change its class.
#pragma once

#include "tools/toolchain/timing/control_flow.hpp"

namespace weft::toolchain {

struct Runners {
  bool has_burst = false;
  std::set<unsigned> paces;  // with kNoPace for a timed thread
  bool takes_interrupts = false;
};

struct ThreadClasses {
  std::map<FlowNode, Runners> runners;  // lacks what no thread is seen to reach
  bool may_pace = false;
  bool may_fix_slots = false;
};

// A core without burst threads has no paced ones either.
ThreadClasses find_thread_classes(const ControlFlow& flow, bool core_has_burst);

// Whether the node calls weft_set_pace(), or makes its thread a burst thread.
bool changes_class(const ControlFlow& flow, FlowNode node);

}  // namespace weft::toolchain
