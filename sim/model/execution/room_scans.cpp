#include "sim/model/execution/room_scans.hpp"

#include <utility>

namespace weft::model {
namespace {

constexpr uint64_t kCyclesToCover = 4;

}  // namespace

void RoomScans::catch_up(uint64_t cycle) {
  for (; !changes_.empty() && changes_.front().cycle + kCyclesToCover <= cycle;
       changes_.pop_front()) {
    ends_to_scan_ = changes_.front().ends_with_condition;
    is_sweep_due_ = true;
  }
}

std::optional<unsigned> RoomScans::scan(uint64_t cycle) {
  catch_up(cycle);
  if (!next_end_ && !std::exchange(is_sweep_due_, false)) return std::nullopt;
  const unsigned end = next_end_.value_or(0);
  next_end_ = end + 1 < ends_to_scan_ ? std::optional(end + 1) : std::nullopt;
  return end;
}

}  // namespace weft::model
