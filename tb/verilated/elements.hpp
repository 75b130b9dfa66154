// A Verilated signal as the entries of a waveform.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tb/node/node_api.hpp"

namespace weft::verilated {

struct Element {
  std::string name;  // such as "count", or "values(3)" in an array
  std::span<const std::uint8_t> bytes;
};

// None for an array that is too long to be worth showing, such as a RAM.
std::vector<Element> elements_of(const WeftSignal& signal);

}  // namespace weft::verilated
