// Watches a core's Wishbone port, and answers the model's accesses with what happened there.
#pragma once

#include <deque>

#include "sim/model/surroundings.hpp"
#include "tb/checkers/core/core_checker.hpp"

namespace weft::checkers {

class BusFollower final : public model::BusDevices {
 public:
  // After each clock edge.
  void watch(const BusPins& pins);
  // Throws Mismatch unless the oldest access that no instruction has yet made is this one.
  model::BusReply access(uint64_t cycle, const model::BusRequest& request) override;
  void check_at_rest() const;

 private:
  struct Access {
    model::BusRequest request;
    model::BusReply reply;
  };

  std::optional<model::BusRequest> under_way_;
  unsigned cycles_waited_ = 0;
  std::deque<Access> finished_;
};

}  // namespace weft::checkers
