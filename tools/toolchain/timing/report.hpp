// `weft timing`, from its options as they were typed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace weft::toolchain {

struct TimingArguments {
  std::string program;
  std::string from;
  std::string to;
  std::vector<std::string> bounds;  // PLACE=MOST or PLACE=LEAST..MOST
  std::vector<std::string> waits;   // PLACE=CYCLES or all=CYCLES
  std::optional<unsigned> threads;
  bool fixed_slots = false;
  std::optional<int64_t> limit;
};

// Prints the best and the worst time. Throws support::Error if the worst is above the limit.
void report_timing(const TimingArguments& arguments);

}  // namespace weft::toolchain
