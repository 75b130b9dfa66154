#include "tb/verilated/elements.hpp"

#include <fmt/core.h>

#include <bit>

namespace weft::verilated {

std::vector<Element> elements_of(const WeftSignal& signal) {
  constexpr size_t kLongestArrayShown = 32;
  if (signal.width == 0) return {};
  const size_t stride =
      signal.width > 64 ? (signal.width + 31) / 32 * 4 : std::bit_ceil((signal.width + 7) / 8);
  const size_t count = signal.bytes / stride;
  std::vector<Element> elements;
  for (size_t index = 0; index < count && count <= kLongestArrayShown; ++index) {
    elements.push_back({count > 1 ? fmt::format("{}({})", signal.name, index) : signal.name,
                        {static_cast<const std::uint8_t*>(signal.data) + index * stride, stride}});
  }
  return elements;
}

}  // namespace weft::verilated
