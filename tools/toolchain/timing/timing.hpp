// How long a timed thread takes from one point of a program to another.
#pragma once

#include <weft/arch.h>

#include "tools/toolchain/image/image.hpp"
#include "tools/toolchain/timing/paths.hpp"

namespace weft::toolchain {

struct TimingQuery {
  uint32_t from = 0;
  std::optional<uint32_t> to{};  // none for the return from the function
  std::map<uint32_t, Repeats> bounds{};
  std::map<uint32_t, int64_t> waits{};  // the most cycles that an instruction's pause adds
  std::optional<int64_t> other_waits{};
  unsigned threads = WEFT_PERIOD;  // that are runnable; with fixed slots, that the core has
  bool fixed_slots = false;
};

// From the issue of the instruction at `from` to the next issue of the one at `to`, over the paths
// that get there. Throws support::Error, naming the address, where it cannot bound one.
Duration measure_time(const Image& image, const TimingQuery& query);

}  // namespace weft::toolchain
