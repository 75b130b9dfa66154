// Places a design by simulated annealing, for a higher clock rate than nextpnr's placers reach.
#pragma once

#include <vector>

#include "tools/placement/design.hpp"

namespace weft::placement {

struct Placement {
  std::vector<Site> sites;  // of each cell
  float picoseconds = 0;    // an estimate of the slowest path
};

// Throws support::Error if the design does not fit.
Placement anneal(const Design& design, const Die& die, unsigned seed);

}  // namespace weft::placement
