// The pins of one core, as its devices see them.
#pragma once

#include <array>
#include <cstdint>

#include "tb/devices/board.hpp"
#include "tools/system/pins.hpp"

namespace weft::devices {

using system::parse_signal;
using system::port_signal;
using system::Signal;

struct Pins {
  using Words = std::array<uint32_t, kPinWords>;

  Words out{};
  Words enable{};
  Words in{};  // what each pin is at, wherever the core does not drive it

  static uint32_t get(const Words& words, Signal signal) {
    return words[signal.first_pin / 32] >> signal.first_pin % 32 & signal.mask();
  }

  static void set(Words& words, Signal signal, uint32_t value) {
    uint32_t& word = words[signal.first_pin / 32];
    word ^= ((get(words, signal) ^ value) & signal.mask()) << signal.first_pin % 32;
  }

  uint32_t driven(Signal signal) const { return get(enable, signal); }
  uint32_t driven_high(Signal signal) const { return driven(signal) & get(out, signal); }
  uint32_t driven_low(Signal signal) const { return driven(signal) & ~get(out, signal); }
  uint32_t level(Signal signal) const {
    return driven_high(signal) | (get(in, signal) & ~driven(signal));
  }
  void drive(Signal signal, uint32_t value) { set(in, signal, value); }
};

}  // namespace weft::devices
