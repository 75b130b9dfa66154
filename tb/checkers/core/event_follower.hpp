// Checks that the RTL takes only events that are due, in order of priority, and misses none.
#pragma once

#include <vector>

#include "sim/model/resources/resources.hpp"

namespace weft::checkers {

class EventFollower {
 public:
  explicit EventFollower(model::Resources& core) : core_(core) {}

  // In every cycle, and again after an instruction.
  void watch() {
    if (!watched_.empty() || !core_.enabled_sources().empty()) update();
  }

  // The source that the RTL says has fired, if it may have.
  model::EventSource& taken(unsigned thread, uint32_t id) const;
  // A source that was armed and had long been ready by the given cycle, and that still is.
  const model::EventSource* overdue(unsigned thread, uint64_t cycle) const;

 private:
  struct Watched {
    model::EventSource* source = nullptr;
    unsigned owner = 0;
    bool interrupts = false;
    std::optional<uint64_t> ready_since;
    std::optional<uint64_t> last_ready;
  };

  void update();
  static bool is_overdue(const Watched& watched, unsigned thread, uint64_t cycle);

  model::Resources& core_;
  std::vector<Watched> watched_;  // the enabled sources, in order
};

}  // namespace weft::checkers
