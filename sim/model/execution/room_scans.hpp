// When a free run finds that a channel end with COND_OUTRDY has room to send. These are the rules
// of "Readiness" in docs/channel-ends.md.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>

namespace weft::model {

class RoomScans {
 public:
  // An instruction or the fabric has changed some end in this cycle, or given one the condition.
  void note_change(uint64_t cycle) {
    if (ends_with_condition_ != 0) changes_.push_back({cycle, ends_with_condition_});
  }
  void note_condition(unsigned end) {
    ends_with_condition_ = std::max(ends_with_condition_, end + 1);
  }

  bool is_at_rest() const { return !next_end_ && !is_sweep_due_ && changes_.empty(); }
  // The end that is scanned in a spare cycle. Each must be offered while the scans are not at rest.
  std::optional<unsigned> scan(uint64_t cycle);

 private:
  struct Change {
    uint64_t cycle = 0;
    unsigned ends_with_condition = 0;
  };

  void catch_up(uint64_t cycle);

  std::deque<Change> changes_;        // that are too recent for a sweep to cover
  unsigned ends_with_condition_ = 0;  // one more than the highest that ever had it
  unsigned ends_to_scan_ = 0;         // the same, as the scans see it
  bool is_sweep_due_ = false;
  std::optional<unsigned> next_end_;  // of the sweep that is under way
};

}  // namespace weft::model
