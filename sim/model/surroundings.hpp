// What can be attached to a core: devices on its pins and bus, and an observer.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "sim/model/config.hpp"
#include "sim/model/retirement.hpp"

namespace weft::model {

struct PortPins {
  uint32_t id = 0;      // the port's resource identifier
  uint32_t out = 0;     // levels that the core drives
  uint32_t enable = 0;  // which pins it drives
  uint32_t in = 0;      // levels on the pins, whoever drives them; kept from cycle to cycle
};

class PinDevices {
 public:
  virtual ~PinDevices() = default;
  // Called in every cycle of a free run, with all ports in index order, to set `in`.
  virtual void step(uint64_t cycle, std::span<PortPins> ports) = 0;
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
