#pragma once

#include <string>

#include "tb/harness/simulation.hpp"

namespace weft::harness {

// What was lost, why the run ended, and where each thread was. Empty if all went well.
std::string describe_failure(const Simulation& simulation);

// One line with the status and the totals.
std::string summarise(const Simulation& simulation);

// Every live thread with its backtrace and whom it waits for, then the routes that hold links.
std::string describe_threads(const Simulation& simulation);

}  // namespace weft::harness
