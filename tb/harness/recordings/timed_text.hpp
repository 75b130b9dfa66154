#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "tb/harness/clock.hpp"

namespace weft::harness {

// Text that each node adds on its own thread, and that comes out in order of time, then of node.
class TimedText {
 public:
  struct Entry {
    Picoseconds time = 0;
    std::string text;
  };

  explicit TimedText(size_t nodes) : lanes_(nodes) {}

  std::string& at(unsigned node, Picoseconds time) {
    std::vector<Entry>& lane = lanes_[node];
    if (lane.empty() || lane.back().time != time) lane.push_back({time, {}});
    return lane.back().text;
  }

  std::vector<Entry> take_before(Picoseconds time) {
    std::vector<Entry> taken;
    for (std::vector<Entry>& lane : lanes_) {
      const auto later = std::stable_partition(
          lane.begin(), lane.end(), [&](const Entry& entry) { return entry.time < time; });
      std::move(lane.begin(), later, std::back_inserter(taken));
      lane.erase(lane.begin(), later);
    }
    std::ranges::stable_sort(taken, {}, &Entry::time);
    return taken;
  }

 private:
  std::vector<std::vector<Entry>> lanes_;
};

}  // namespace weft::harness
