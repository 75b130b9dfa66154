#pragma once

#include <sstream>

#include "tests/tools/toolchain/helpers.hpp"
#include "tools/toolchain/timing/paths.hpp"

namespace weft::toolchain::testing {

// The least and the most cycles that a trace shows from the instruction at `from` to that at `to`.
inline Duration observed_time(const std::string& trace, uint32_t from, uint32_t to) {
  const std::string from_text = fmt::format(" {:#010x} ", from);
  const std::string to_text = fmt::format(" {:#010x} ", to);
  std::optional<Duration> time;
  std::optional<int64_t> start;
  std::istringstream lines(trace);
  for (std::string line; std::getline(lines, line);) {
    if (start && line.find(to_text) != std::string::npos) {
      const int64_t cycles = std::stoll(line) - *std::exchange(start, std::nullopt);
      time = either(time, {cycles, cycles});
    }
    if (line.find(from_text) != std::string::npos) start = std::stoll(line);
  }
  REQUIRE(time.has_value());
  return *time;
}

}  // namespace weft::toolchain::testing
