// Pins, clock blocks and ports in a free run, a cycle at a time.
#pragma once

#include <vector>

#include "sim/model/resources/resources.hpp"
#include "sim/model/surroundings.hpp"

namespace weft::model {

class PinStepper {
 public:
  explicit PinStepper(Resources& resources);

  void attach(PinDevices* devices) { devices_ = devices; }
  // Whether a cycle can change anything.
  bool live() const { return devices_ != nullptr || (resources_.ports_in_use | connected_) != 0; }
  // Does the cycle `resources.cycle`, and says whether any clock had an edge.
  bool step();

  // Whether a port may still become ready with no instruction to help it.
  bool may_change() const;
  void note_instruction() { last_change_ = resources_.cycle; }

 private:
  // Cycles in the RTL's output registers, after the one that makes an output, and synchronisers.
  static constexpr unsigned kOutputDelay = 4;
  static constexpr unsigned kInputDelay = 2;

  struct History {
    std::array<Drive, kOutputDelay> drives{};
    std::array<uint32_t, 8> levels{};  // enough for the longest PIN_DELAY
  };

  void exchange_pins();

  Resources& resources_;
  PinDevices* devices_ = nullptr;
  std::vector<PortPins> pins_;
  std::vector<History> history_;
  uint32_t connected_ = 0;  // a bit for each port whose pins are followed
  uint64_t last_change_ = 0;
};

}  // namespace weft::model
