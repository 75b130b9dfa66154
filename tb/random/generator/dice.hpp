// Random choices that are the same with every standard library.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace weft::random {

class Dice {
 public:
  explicit Dice(uint64_t seed) : state_(seed) {}

  // SplitMix64.
  uint64_t next() {
    uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
  }

  uint32_t word() { return next(); }
  uint32_t below(uint32_t limit) { return next() % limit; }
  uint32_t between(uint32_t least, uint32_t most) { return least + below(most - least + 1); }
  bool one_in(uint32_t count) { return below(count) == 0; }

  template <class Container>
  auto from(const Container& choices) {
    return std::begin(choices)[below(std::size(choices))];
  }

  template <class Value>
  Value of(std::initializer_list<Value> choices) {
    return from(choices);
  }

 private:
  uint64_t state_;
};

}  // namespace weft::random
