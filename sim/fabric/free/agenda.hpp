// The nodes at which tokens may be able to move, oldest first.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

namespace weft::fabric {

class Agenda {
 public:
  explicit Agenda(std::size_t nodes) : is_listed_(nodes) {}

  bool empty() const { return nodes_.empty(); }
  void add(unsigned node) {
    if (is_listed_[node]) return;
    is_listed_[node] = true;
    nodes_.push_back(node);
  }
  unsigned take() {
    const unsigned node = nodes_.front();
    nodes_.pop_front();
    is_listed_[node] = false;
    return node;
  }

 private:
  std::deque<unsigned> nodes_;
  std::vector<std::uint8_t> is_listed_;
};

}  // namespace weft::fabric
