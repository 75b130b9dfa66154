// Joins a core's ports to what is on their pins, in a free run.
#pragma once

#include "sim/model/resources/resources.hpp"
#include "sim/model/surroundings.hpp"

namespace weft::model {

class PinExchange {
 public:
  explicit PinExchange(Resources& core) : core_(core) {}

  void attach(PinDevices* devices);
  void attach(PinObserver* observer) { observer_ = observer; }

  // Whether every cycle must be stepped.
  bool live() const { return devices_ != nullptr || core_.port_cycle.live(); }
  // Steps the devices, and begins the ports' cycle.
  void begin_cycle();

  // Whether a port may still become ready with no instruction to help it.
  bool may_change() const;
  void note_instruction() { last_change_ = core_.cycle; }

 private:
  void report_changes();

  Resources& core_;
  PinDevices* devices_ = nullptr;  // unless they never move
  PinObserver* observer_ = nullptr;
  PinWords reported_{};
  PinDrive last_drive_;
  uint64_t last_change_ = 0;
};

}  // namespace weft::model
