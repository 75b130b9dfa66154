// Gives the model's ports the clock edges and pin levels of the RTL, and compares what they drive.
#pragma once

#include <weft/trace.hpp>

#include "sim/model/resources/resources.hpp"

namespace weft::checkers {

class PortFollower {
 public:
  using Trace = trace::resource::ResourceTrace;

  explicit PortFollower(model::Resources& core);

  void before_retirement(const Trace& rtl);
  void after_retirement(const Trace& rtl);
  // An instruction or event may have changed who waits on a port, which the RTL sees late.
  void note_control() { last_control_ = core_.cycle; }

 private:
  struct Place {
    unsigned index = 0;  // in the trace
    unsigned first_pin = 0;
  };

  void check_waiter(const model::Port& port, const trace::resource::PortTrace& rtl) const;

  model::Resources& core_;
  std::vector<Place> places_;
  uint64_t last_control_ = 0;
};

}  // namespace weft::checkers
