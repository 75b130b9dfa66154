// Finds the slow paths of a design, given how long its connections take.
#pragma once

#include <vector>

#include "tools/placement/design.hpp"

namespace weft::placement {

class Timing {
 public:
  explicit Timing(const Design& design);

  // Returns the time of the slowest path between clock edges. `delays` are the connections'.
  float analyse(std::vector<float> delays);

  // Shares a blame of 1 among the ends of paths, passes each share back along the paths, and
  // returns each connection's. A path that is quicker than another by `margin` gets 1/e as much.
  // An end that has been late in earlier calls gets more.
  std::vector<float> blame(float margin);

 private:
  float arrival(int connection) const;

  const Design& design_;
  std::vector<Arc> arcs_;  // Those into a net are together, and ahead of any that leave it.
  std::vector<float> delays_;
  std::vector<float> net_times_;
  std::vector<float> records_;  // of lateness, for each connection that ends a path
  float slowest_ = 0;
};

}  // namespace weft::placement
