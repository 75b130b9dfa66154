// The names of a core's ports, and where their pins lie in the RTL's pins_t.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/system/system.hpp"

namespace weft::system {

inline constexpr unsigned kCorePins = 200;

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
Signal parse_signal(std::string_view name, const Hardware& hardware);

// The place of a whole port such as "8B" among all of XS1's, the narrowest first. Throws likewise.
unsigned port_index(std::string_view name, const Hardware& hardware);

// Whether parse_signal() would take the name.
bool has_signal(std::string_view name, const Hardware& hardware);

// Gives the hardware enough ports of that width to have these pins.
void provide_pins(Hardware& hardware, Signal pins);

struct NamedPort {
  std::string name;  // in lower case, such as "4a"
  Signal pins;
};

// Every port that the hardware has, by width and then by letter.
std::vector<NamedPort> named_ports(const Hardware& hardware);

}  // namespace weft::system
