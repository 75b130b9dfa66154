// Steps the model's ports and clock blocks from the RTL's input pins alone, and compares every
// clock edge and output pin with what they then predict.
#pragma once

#include <weft/trace.hpp>

#include "sim/model/resources/resources.hpp"
#include "tb/checkers/core/core_checker.hpp"

namespace weft::checkers {

class PortFollower {
 public:
  using Trace = trace::resource::ResourceTrace;

  explicit PortFollower(model::Resources& core) : core_(core) {}

  void before_instruction(const Trace& rtl, const CorePins& pins);
  void after_instruction(const CorePins& pins);

 private:
  void compare_edges(const Trace& rtl) const;
  [[noreturn]] void name_wrong_pins(const CorePins& pins) const;

  model::Resources& core_;
};

}  // namespace weft::checkers
