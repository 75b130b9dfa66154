#include "tb/checkers/core/bus_follower.hpp"

#include <fmt/core.h>

namespace weft::checkers {
namespace {

constexpr unsigned kWishboneTimeout = 1024;

// All that a slave may heed of a request.
std::string describe(const model::BusRequest& request) {
  uint32_t lanes = 0;
  for (unsigned byte = 0; byte < 4; ++byte)
    lanes |= (request.bytes >> byte & 1) * (0xFFU << 8 * byte);
  const std::string place =
      fmt::format("lanes {:04b} of {:#010x}", request.bytes, request.address & ~3U);
  return request.write ? fmt::format("a write of {:#010x} to {}", request.data & lanes, place)
                       : "a read of " + place;
}

}  // namespace

void BusFollower::watch(const BusPins& pins) {
  const bool asks = pins.cycle != 0 && pins.strobe != 0;
  if (!asks && !under_way_) return;
  const model::BusRequest now{pins.address, pins.select, pins.write != 0, pins.data_out};
  if (under_way_) {
    ++cycles_waited_;
    const bool answered = pins.ack != 0 || pins.error != 0;
    if (!answered &&
        (asks ? describe(now) != describe(*under_way_) : cycles_waited_ < kWishboneTimeout)) {
      throw Mismatch(fmt::format("Wishbone: RTL gave up {} after {} cycles with no answer",
                                 describe(*under_way_), cycles_waited_));
    }
    if (!answered && asks) return;
    finished_.push_back(
        {*under_way_, {.ok = pins.ack != 0 && pins.error == 0, .data = pins.data_in}});
  }
  under_way_ = asks ? std::optional(now) : std::nullopt;
  cycles_waited_ = 0;
}

model::BusReply BusFollower::access(uint64_t /*cycle*/, const model::BusRequest& request) {
  const std::string seen = finished_.empty() ? "no access" : describe(finished_.front().request);
  if (seen != describe(request)) {
    throw Mismatch(fmt::format("Wishbone: RTL made {}, model makes {}", seen, describe(request)));
  }
  const model::BusReply reply = finished_.front().reply;
  finished_.pop_front();
  return reply;
}

void BusFollower::check_at_rest() const {
  if (finished_.empty()) return;
  throw Mismatch(
      fmt::format("Wishbone: RTL made {}, model makes none", describe(finished_.front().request)));
}

}  // namespace weft::checkers
