// A toll for each tile, which rises while the design's wires would be too dense there to route.
#pragma once

#include <vector>

#include "tools/placement/die.hpp"

namespace weft::placement {

class Congestion {
 public:
  explicit Congestion(const Die& die);

  // Adds a wire to the traffic. It may take any way through the rectangle between its ends.
  void add(Site from, Site to, float share);

  // Changes the tolls to suit the traffic that has been added, and forgets that.
  void settle();

  // The mean of a tile and those around it. It is 0 where there is room.
  float toll(Site site) const;

 private:
  using Grid = std::vector<double>;  // of the tiles, and of a border all round

  void integrate(Grid& grid) const;

  int stride_;
  Grid horizontal_;  // Traffic is kept as differences, so a rectangle changes only its corners.
  Grid vertical_;
  Grid tolls_;
};

}  // namespace weft::placement
