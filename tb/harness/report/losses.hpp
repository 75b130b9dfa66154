#pragma once

#include <string>

#include "tb/harness/simulation.hpp"

namespace weft::harness {

// The packet and the text that a run has lost, with who sent them and what to do. Empty if none.
std::string describe_losses(const Simulation& simulation);

}  // namespace weft::harness
