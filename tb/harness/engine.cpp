#include "tb/harness/engine.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace weft::harness {
namespace {

template <typename Operation>
CoreCounts combine(const CoreCounts& left, const CoreCounts& right, Operation operation) {
  CoreCounts result;
  for (const auto count : {&CoreCounts::cycles, &CoreCounts::tokens,
                           &CoreCounts::checked_instructions, &CoreCounts::checked_tokens}) {
    result.*count = operation(left.*count, right.*count);
  }
  std::ranges::transform(left.instructions, right.instructions, result.instructions.begin(),
                         operation);
  std::ranges::transform(left.slots, right.slots, result.slots.begin(), operation);
  return result;
}

}  // namespace

uint64_t CoreCounts::all_instructions() const {
  return std::accumulate(instructions.begin(), instructions.end(), uint64_t{0});
}

CoreCounts CoreCounts::operator+(const CoreCounts& other) const {
  return combine(*this, other, std::plus{});
}

CoreCounts CoreCounts::operator-(const CoreCounts& earlier) const {
  return combine(*this, earlier, std::minus{});
}

}  // namespace weft::harness
