// Where a core meets the fabric. A core carries packets between its own channel ends itself; all
// other packets, those for its memory server and control ports too, cross this boundary.
#pragma once

#include <cstdint>

#include "sim/fabric/token.hpp"

namespace weft::fabric {

// The fabric, as a core's channel ends see it.
class Uplink {
 public:
  virtual ~Uplink() = default;

  // The core's address. It follows NODE_ID, so it can change.
  virtual std::uint16_t tile() const = 0;

  // Whether `count` more tokens fit. In lock step that depends on time, and the answer is yes.
  virtual bool has_room(unsigned chanend, unsigned count) const = 0;

  // The first token of a packet opens its route, and a closer ends it.
  virtual void send(unsigned chanend, Address destination, unsigned network, Token token) = 0;

  // Whether every token that the channel end sent has left the core.
  virtual bool drained(unsigned chanend) const = 0;
};

// A core, as the fabric sees it.
class Endpoint {
 public:
  enum class Claim { kGranted, kBusy, kUnallocated };

  virtual ~Endpoint() = default;

  // Claims a channel end for a packet from outside. `source` is the processor link, or a higher
  // number for a reply from this tile's own servers.
  virtual Claim claim(unsigned chanend, unsigned source) = 0;
  virtual bool has_room(unsigned chanend) const = 0;

  // The next token for a claimed channel end. A closer releases the claim, and PAUSE is not queued.
  virtual void deliver(unsigned chanend, Token token) = 0;

  // For the memory server and the boot loader, which keep to addresses in RAM.
  virtual bool allows_remote_access() const = 0;
  virtual std::uint8_t read_byte(std::uint32_t address) const = 0;
  virtual void write_byte(std::uint32_t address, std::uint8_t value) = 0;
};

}  // namespace weft::fabric
