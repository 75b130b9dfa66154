// Between a node's cycles and the time that all nodes share.
#pragma once

#include "tb/harness/options.hpp"
#include "tools/system/system.hpp"

namespace weft::harness {

using system::Picoseconds;

inline Picoseconds time_of(const system::Node& node, uint64_t cycle) {
  Picoseconds time = 0;
  const bool overflows = __builtin_mul_overflow(cycle, node.period, &time) ||
                         __builtin_add_overflow(time, node.phase, &time);
  return overflows ? kNever : time;
}

// The first rising edge at or after `time`.
inline uint64_t cycle_at(const system::Node& node, Picoseconds time) {
  return time <= node.phase ? 0 : (time - node.phase - 1) / node.period + 1;
}

}  // namespace weft::harness
