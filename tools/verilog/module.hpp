// The ports of a Verilog module, and the text that declares them.
#pragma once

#include <string>
#include <vector>

namespace weft::verilog {

enum class Direction { kInput, kOutput, kInout };

struct Port {
  std::string name;
  Direction direction = Direction::kInput;
  unsigned width = 1;
  unsigned lowest_bit = 0;  // 2 for `input [7:2] address`
};

// A module that Weft writes. Its ports are wires, with 0 as their lowest bit.
struct Module {
  std::string name;
  std::vector<Port> ports{};
  std::string body{};

  std::string text() const;
};

// Such as "wire [7:0] name".
std::string wire(const std::string& name, unsigned width);

// Such as "{c, b, a}" for the parts a, b and c, of which the first has the lowest bits.
std::string concatenation(const std::vector<std::string>& parts);

// An instance with these parameters and connections, each written as ".name(value)".
std::string instance(const std::string& module, const std::vector<std::string>& parameters,
                     const std::string& name, const std::vector<std::string>& connections);

}  // namespace weft::verilog
