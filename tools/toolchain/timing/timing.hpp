// How long a timed or a paced thread takes from one point of a program to another.
#pragma once

#include "tools/toolchain/timing/costs.hpp"

namespace weft::toolchain {

// What the user has said of the program, beside its marks.
struct TimingFacts {
  std::map<uint32_t, Repeats> bounds{};
  std::map<uint32_t, int64_t> waits{};  // the most cycles that an instruction's pause adds
  std::optional<int64_t> other_waits{};
};

struct TimingQuery {
  FlowNode from = 0;
  // With no ends, the time runs until the function has returned.
  std::set<FlowNode> ends{};
  bool ends_at_select = false;  // the wait of any select is an end too
  TimingFacts facts{};
  ThreadSchedule schedule{};
};

// From the issue of the instruction at `from` to the next issue of one at an end, over the paths
// that get there; nothing if none does. Where it finds no bound, the problem names the address.
std::optional<Duration> measure_time(const ControlFlow& flow, const TimingQuery& query);

}  // namespace weft::toolchain
