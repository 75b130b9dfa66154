// Takes a core's ports and clock blocks through the seven steps of each cycle that
// docs/port-contract.md gives. An instruction acts between `begin` and `end`.
#pragma once

#include <optional>

#include "sim/model/pins.hpp"
#include "sim/model/resources/resource.hpp"

namespace weft::model {

class ClockBlock;
class Port;

class PortCycle {
 public:
  explicit PortCycle(Resources& core) : core_(core) {}

  // Whether the next cycle must be stepped. If not, any number can be left out.
  bool live() const { return active_ != 0 || block_has_waiter_; }
  bool a_block_has_waiter() const { return block_has_waiter_; }
  bool begun() const { return begun_; }
  // What the core does to its pins in the cycle that `begin` starts next, or has started.
  const PinDrive& drive() const { return drives_[next_cycle_ % drives_.size()]; }
  // The levels on the pins in the last cycle that was begun.
  const PinWords& wires() const { return wires_; }
  // A bit for the number of each 1-bit port that is the source of a running clock block.
  uint32_t clock_pins() const;

  // A bit for the index of each port that offered its event in the last cycle.
  uint32_t offers() const { return offers_; }

  // What the pins are at wherever the core does not drive them.
  PinWords& in() { return in_; }

  // Starts the cycle `Resources::cycle`.
  void begin();
  void end();
  // Takes the clock blocks through the cycles that were left out.
  void catch_up();
  // The port or clock block on which an instruction has acted since `begin`, if any.
  bool has_instruction() const { return write_.port != nullptr || write_.block != nullptr; }

  // For the resource on which an instruction acts.
  void defer_write(Port& port, const Request& request, bool paused);
  void defer_write(ClockBlock& block, const Request& request, bool paused);
  void note_reset(Port& port);

 private:
  struct Write {
    Port* port = nullptr;
    ClockBlock* block = nullptr;
    Request request;
    bool paused = false;
  };

  Resources& core_;
  uint64_t next_cycle_ = 0;
  bool begun_ = false;
  Write write_;
  std::array<PinDrive, 4> drives_{};  // of this cycle and the next three, by cycle modulo 4
  PinWords in_{};
  PinWords wires_{};
  PinWords last_wires_{};
  // A bit for the index of each port that is on, or was so lately that its pins may still matter.
  uint32_t active_ = 0;
  uint32_t offers_ = 0;
  bool block_has_waiter_ = false;
  uint64_t last_reset_ = 0;
};

}  // namespace weft::model
