// `weft timing`, from its options as they were typed.
#pragma once

#include "tools/toolchain/timing/timed_program.hpp"

namespace weft::toolchain {

struct TimingArguments {
  std::string program;
  TimingTarget target;
  std::string from;  // empty for the deadlines in the source
  std::string to;
  std::vector<std::string> bounds;  // PLACE=MOST or PLACE=LEAST..MOST
  std::vector<std::string> waits;   // PLACE=CYCLES or all=CYCLES
  std::optional<unsigned> threads;
  std::optional<unsigned> pace;
  std::optional<int64_t> limit;
};

// Prints the best and the worst time. Throws support::Error if a limit is not proved.
void report_timing(const TimingArguments& arguments);

}  // namespace weft::toolchain
