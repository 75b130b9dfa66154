// The hardware that a node needs, and the lines of a system file that say so.
#pragma once

#include <deque>
#include <map>
#include <string>

#include "tb/fit/peak_use.hpp"

namespace weft::fit {

struct SizedNode {
  system::Hardware hardware;
  std::map<std::string_view, std::string> reasons{};  // by key, where there is more to say
  bool is_measured = false;                           // if not, it is as it was
};

// After a run. `peaks` has an entry for each core, and `given` is the system as the user gave it.
std::vector<SizedNode> size_nodes(const harness::Simulation& simulation,
                                  const std::deque<PeakUse>& peaks, const system::System& given);

std::string keys_of(const SizedNode& node);

}  // namespace weft::fit
