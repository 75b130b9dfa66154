// What can be attached to a core: devices on its pins and bus, the fabric, and an observer.
#pragma once

#include <array>
#include <cstdint>

#include "sim/model/config.hpp"
#include "sim/model/pins.hpp"
#include "sim/model/retirement.hpp"

namespace weft::model {

class PinDevices {
 public:
  virtual ~PinDevices() = default;
  // Called in every cycle, to set `in`, which is kept from one to the next. `clock_pins` has a bit
  // for the number of each 1-bit port that is the source of a running clock block.
  virtual void step(uint64_t cycle, const PinDrive& drive, uint32_t clock_pins, PinWords& in) = 0;
  // False if the levels that it gives never change, as with resistors alone.
  virtual bool moves() const { return true; }
};

class PinObserver {
 public:
  virtual ~PinObserver() = default;
  // The levels on a port's pins, whoever drives them.
  virtual void pins_changed(uint64_t cycle, uint32_t port_id, uint32_t levels) = 0;
};

struct BusRequest {
  uint32_t address = 0;  // of the first byte
  uint8_t bytes = 0;     // byte lanes
  bool write = false;
  uint32_t data = 0;  // in its lanes
};

struct BusReply {
  bool ok = false;      // otherwise the access raises LOAD_STORE
  uint32_t data = 0;    // the whole word
  uint32_t cycles = 0;  // for which the thread pauses
};

class BusDevices {
 public:
  virtual ~BusDevices() = default;
  virtual BusReply access(uint64_t cycle, const BusRequest& request) = 0;
};

// Moves tokens of a packet that is under way, which takes less time than to stop the core for it.
class OpenRoutes {
 public:
  virtual ~OpenRoutes() = default;
  virtual void take_from(unsigned end) = 0;
  virtual void deliver_from(unsigned source) = 0;  // as it was given to Core::claim
};

// Processor state register WEFT_PACE, which belongs to whoever decides the issue slots.
class PaceRegister {
 public:
  virtual ~PaceRegister() = default;
  virtual uint32_t read_pace(unsigned thread) = 0;
  virtual void write_pace(unsigned thread, uint32_t value) = 0;
};

class Observer {
 public:
  virtual ~Observer() = default;
  // Called after the instruction took effect. Returning false ends Core::run with Stop::Observer.
  virtual bool retired(uint64_t cycle, const Retirement& retirement) = 0;
};

// Watches sp without slowing a free run. It is sure to hear of an entsp or extsp that goes below
// its thread's floor, and of every instruction that sets an sp to a value not reckoned from itself.
class StackObserver : public Observer {
 public:
  struct Floor {
    uint32_t lowest_sp = 0;
    uint32_t limit_word = 0;  // if this is in RAM, sp must also stay above the address stored there
  };

  std::array<Floor, kMaxThreads> floors{};
};

}  // namespace weft::model
