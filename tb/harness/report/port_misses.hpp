#pragma once

#include <string>

#include "tb/harness/simulation.hpp"

namespace weft::harness {

// Whether the program can give a port a time, a width or a clock, without which it misses nothing.
bool can_miss_at_ports(const toolchain::Image& image);

// A warning for each instruction that has come too late for a port, with how often. Empty if none.
std::string describe_port_misses(const Simulation& simulation);

}  // namespace weft::harness
