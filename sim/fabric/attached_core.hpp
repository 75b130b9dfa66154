// A core with what lies between it and its processor links, less the timing.
#pragma once

#include <optional>

#include "sim/fabric/server.hpp"
#include "sim/model/core.hpp"
#include "sim/model/traffic.hpp"
#include "tools/system/system.hpp"

namespace weft::fabric {

class AttachedCore {
 public:
  // Who takes a packet that comes down a processor link.
  enum class Sink : std::uint8_t { kChanend, kMemoryServer, kBootLoader, kNobody };

  AttachedCore(const system::Node& description, unsigned processor);

  model::Core& core() { return core_; }
  const model::Core& core() const { return core_; }
  bool running() const { return running_; }
  void start();

  // For a free run. It is not owned, and may be null.
  void attach(model::Traffic* traffic);
  model::Traffic* traffic() const { return traffic_; }
  void note_discarded(std::uint32_t destination) const;

  Sink sink_of(std::uint8_t channel) const;

  // Gives a token to the memory server or the boot loader. After the reply of the second, `start`.
  std::optional<ServerReply> serve(Sink sink, Token token, bool allowed, Stores& stores);

  std::uint8_t read_byte(std::uint32_t address) const;
  void store(ByteStore byte);

 private:
  model::Core core_;
  bool has_memory_server_;
  MemoryServer memory_server_;
  BootLoader boot_loader_;
  model::Traffic* traffic_ = nullptr;
  bool running_ = false;
};

}  // namespace weft::fabric
