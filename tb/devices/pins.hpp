// The pins of one core, as its devices see them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "tb/devices/board.hpp"
#include "tools/system/system.hpp"

namespace weft::devices {

// Some neighbouring pins of one port. With a width of 0 it reads 0, and driving it does nothing.
struct Signal {
  unsigned first_pin = 0;
  unsigned width = 0;

  uint32_t mask() const { return (uint64_t{1} << width) - 1; }
  Signal bit(unsigned index) const { return {first_pin + index, 1}; }
  explicit operator bool() const { return width != 0; }
};

// The pins of the port with this resource identifier.
Signal port_signal(uint32_t id);

// A port such as "8B", or one pin of it such as "8B[3]". Throws support::Error with the cause.
Signal parse_signal(std::string_view name, const system::Hardware& hardware);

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
