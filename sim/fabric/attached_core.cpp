#include "sim/fabric/attached_core.hpp"

#include "sim/model/machine.hpp"

namespace weft::fabric {
namespace {

model::CoreConfig core_config(const system::Node& description, unsigned processor) {
  const system::Hardware& hardware = description.hardware;
  model::CoreConfig config;
  config.threads = hardware.threads;
  config.ram_bytes = hardware.ram_bytes[processor];
  config.chanends = hardware.chanends;
  config.timers = hardware.timers;
  config.synchronisers = hardware.synchronisers;
  config.locks = hardware.locks;
  config.clock_blocks = hardware.clock_blocks;
  config.ports = {hardware.ports_1, hardware.ports_4, hardware.ports_8, hardware.ports_16,
                  hardware.ports_32};
  config.plain_ports = hardware.plain_ports;
  config.burst = hardware.burst;
  config.divider = hardware.divider;
  config.crc = hardware.crc;
  config.fpu = hardware.fpu;
  config.wishbone = hardware.wishbone;
  config.boot_config = processor << 16U | unsigned{description.straps.boot_from_link};
  return config;
}

}  // namespace

AttachedCore::AttachedCore(const system::Node& description, unsigned processor)
    : core_(core_config(description, processor), description.straps.node_id | processor),
      has_memory_server_(description.hardware.memory_server),
      memory_server_(description.hardware.ram_bytes[processor]),
      boot_loader_(description.hardware.ram_bytes[processor]) {
  if (!description.straps.boot_from_link) start();
}

void AttachedCore::start() {
  running_ = true;
  core_.start();
}

void AttachedCore::attach(model::Traffic* traffic) {
  traffic_ = core_.machine().resources.traffic = traffic;
}

void AttachedCore::note_discarded(std::uint32_t destination) const {
  if (traffic_ != nullptr) traffic_->discarded(destination);
}

AttachedCore::Sink AttachedCore::sink_of(std::uint8_t channel) const {
  // The two servers are one machine, so a paused image shuts out the other.
  if (channel == WEFT_CHANNEL_MEMORY) {
    return has_memory_server_ && !boot_loader_.in_image() ? Sink::kMemoryServer : Sink::kNobody;
  }
  if (!running_) return channel == WEFT_CHANNEL_BOOT ? Sink::kBootLoader : Sink::kNobody;
  return channel < core_.config().chanends ? Sink::kChanend : Sink::kNobody;
}

std::optional<ServerReply> AttachedCore::serve(Sink sink, Token token, bool allowed,
                                               Stores& stores) {
  return sink == Sink::kBootLoader ? boot_loader_.take(token, stores)
                                   : memory_server_.take(token, allowed, stores);
}

std::uint8_t AttachedCore::read_byte(std::uint32_t address) const {
  std::uint8_t value = 0;
  core_.read(address, {&value, 1});
  return value;
}

void AttachedCore::store(ByteStore byte) { core_.write(byte.address, {&byte.value, 1}); }

}  // namespace weft::fabric
