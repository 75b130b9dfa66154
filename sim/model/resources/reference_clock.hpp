// The clock that timers count. It turns over at each step, so the count goes up at every second
// one.
#pragma once

#include <cstdint>

namespace weft::model {

class ReferenceClock {
 public:
  uint64_t cycles_per_step() const { return present_.cycles_per_step; }
  bool steps_in(uint64_t cycle) const { return steps_before(cycle + 1) != steps_before(cycle); }
  // Its second step after reset is a rise, and so is every second one from then on.
  bool rises_in(uint64_t cycle) const { return steps_in(cycle) && steps_before(cycle) % 2 == 1; }

  // What the timers read in a cycle.
  uint64_t ticks(uint64_t cycle) const {
    return cycle < kCountLag ? 0 : steps_before(cycle - kCountLag) / 2 + 1;
  }
  // The first cycle in which they read a count that is yet to come.
  uint64_t cycle_of_tick(uint64_t tick) const {
    const uint64_t steps = 2 * (tick - 1);
    const Rate& rate = steps > present_.earlier_steps ? present_ : previous_;
    return rate.first_step + (steps - rate.earlier_steps - 1) * rate.cycles_per_step + 1 +
           kCountLag;
  }

  // The step that is under way ends at the old rate.
  void set_divider(uint64_t cycle, uint32_t divider) {
    if (cycle > present_.first_step) {
      const uint64_t steps = steps_before(cycle);
      previous_ = present_;
      present_.first_step += (steps - present_.earlier_steps) * present_.cycles_per_step;
      present_.earlier_steps = steps;
    }
    present_.cycles_per_step = uint64_t{divider} + 1;
  }

 private:
  static constexpr uint64_t kCountLag = 2;  // cycles

  struct Rate {
    uint64_t first_step = 0;
    uint64_t earlier_steps = 0;
    uint64_t cycles_per_step = 1;
  };

  uint64_t steps_before(uint64_t cycle) const {
    const Rate& rate = cycle > present_.first_step ? present_ : previous_;
    if (cycle <= rate.first_step) return rate.earlier_steps;
    const uint64_t since = cycle - rate.first_step - 1;
    return rate.earlier_steps + 1 +
           (rate.cycles_per_step == 1 ? since : since / rate.cycles_per_step);
  }

  Rate present_;
  Rate previous_;
};

}  // namespace weft::model
