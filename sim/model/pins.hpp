// The pins of a core's ports, laid out as in weft_node's pins_i, pins_o and pins_oe_o.
#pragma once

#include <array>
#include <cstdint>

#include "sim/model/bits.hpp"

namespace weft::model {

using PinWords = std::array<uint32_t, 7>;

// Where one port's pins are.
class PortPins {
 public:
  constexpr PortPins(unsigned first_pin, unsigned width)
      : mask_(low_mask(width)), word_(first_pin / 32), shift_(first_pin % 32) {}

  constexpr uint32_t get(const PinWords& words) const { return words[word_] >> shift_ & mask_; }
  constexpr void set(PinWords& words, uint32_t value) const {
    words[word_] ^= ((get(words) ^ value) & mask_) << shift_;
  }

 private:
  uint32_t mask_;
  uint8_t word_;
  uint8_t shift_;
};

// What a core does to its pins in one cycle.
struct PinDrive {
  PinWords out{};
  PinWords enable{};

  bool operator==(const PinDrive&) const = default;
};

}  // namespace weft::model
