// Reading value change dumps (IEEE 1364), as simulators and sigrok write them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace weft::wave {

struct Change {
  std::uint64_t time = 0;   // in ticks
  unsigned signal = 0;      // its place among the names asked for
  std::uint64_t value = 0;  // x and z read as 0
};

struct Dump {
  std::uint64_t tick_femtoseconds = 1'000'000;
  std::vector<unsigned> widths;  // of each signal
  std::vector<Change> changes;   // in order of time
  std::uint64_t start_time = 0;
  std::uint64_t end_time = 0;
};

// Reads the named signals, each of up to 64 bits. A name may leave out its outer scopes where that
// is not ambiguous, and "bus[2]" picks one bit of a vector. Throws support::Error.
Dump read_vcd(const std::filesystem::path& file, const std::vector<std::string>& names);

}  // namespace weft::wave
