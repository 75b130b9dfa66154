// Finding the tokens in a recording of a link. A receiver that loses its place must wait for
// silence; a recording can be read ahead, to find the place again at once.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "tools/link/code.hpp"

namespace weft::capture {

struct Sample {
  std::uint64_t time = 0;
  link::Wires wires = 0;
};

struct Finding {
  std::uint64_t time = 0;  // of its first transition
  link::LinkToken token;
  std::string_view error;  // empty for a token
};

// The first sample is the starting state, and each other differs from the one before.
std::vector<Finding> find_tokens(link::Code code, std::span<const Sample> samples);

}  // namespace weft::capture
