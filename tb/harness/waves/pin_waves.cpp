#include "tb/harness/waves/pin_waves.hpp"

#include <fmt/core.h>

#include "tools/system/pins.hpp"

namespace weft::harness {

PinWaves::PinWaves(const system::Node& node, unsigned core, WaveLanes::Lane& lane)
    : node_(node), lane_(lane) {
  for (const auto& [name, pins] : system::named_ports(node.hardware)) {
    WaveSignal& signal = lane.add(fmt::format("core{}.pins", core), "port_" + name, pins.width);
    lane.set(signal, 0);
    ports_[pins.first_pin] = &signal;
  }
}

void PinWaves::pins_changed(uint64_t cycle, uint32_t port_id, uint32_t levels) {
  lane_.move_to(time_of(node_, cycle));
  lane_.set(*ports_.at(system::port_signal(port_id).first_pin), levels);
}

}  // namespace weft::harness
