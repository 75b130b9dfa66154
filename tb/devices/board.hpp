// Everything that a system file attaches to the pins and the Wishbone bus of one core.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>

#include "sim/model/surroundings.hpp"
#include "tools/system/system.hpp"

namespace weft::devices {

// The RTL's pins_t, as Verilator holds it.
inline constexpr unsigned kPinWords = 7;

// The program broke a device's protocol. The message names the device, the cycle and the rule.
struct ProtocolError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct WishboneRequest {
  bool cycle = false;
  bool strobe = false;
  bool write = false;
  uint32_t address = 0;
  uint8_t select = 0;
  uint32_t data = 0;
};

struct WishboneReply {
  bool ack = false;
  bool error = false;
  uint32_t data = 0;
};

// A signal inside a device, for the waveform.
struct TracedSignal {
  std::string name;  // Dots part its scopes, as in "pwm.counter".
  unsigned width = 1;
  const void* data = nullptr;  // little-endian, and there for as long as the device is
};

// The model's engine attaches it as it is. The RTL's calls step() and step_wishbone() before
// each rising clock edge. Any step may throw ProtocolError.
class Board : public model::PinDevices, public model::BusDevices {
 public:
  virtual WishboneReply step_wishbone(const WishboneRequest& request) = 0;

  // Writes the devices' files. Call it once, however the run ended.
  virtual void finish() = 0;

  virtual std::vector<TracedSignal> traced_signals() const = 0;
  // If set, it is called in each cycle when every device has had its step.
  std::function<void(uint64_t cycle)> after_step;
};

// Null if the core has no device and no pull-up. Bad settings throw std::runtime_error with
// "file:line: cause".
std::unique_ptr<Board> make_board(const system::System& system, unsigned node, unsigned core);

}  // namespace weft::devices
