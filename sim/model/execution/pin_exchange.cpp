#include "sim/model/execution/pin_exchange.hpp"

#include <algorithm>
#include <utility>

namespace weft::model {
namespace {

// Steps of the reference clock for a port to shift two words of 32 groups on the slowest clock.
constexpr uint64_t kSettlingSteps = 2 * 32 * 4 * 256;

}  // namespace

void PinExchange::attach(PinDevices* devices) {
  devices_ = devices;
  if (devices == nullptr || devices->moves()) return;
  devices->step(core_.cycle, {}, 0, core_.port_cycle.in());
  devices_ = nullptr;
}

void PinExchange::begin_cycle() {
  PortCycle& ports = core_.port_cycle;
  if (devices_ != nullptr) {
    devices_->step(core_.cycle, ports.drive(), ports.clock_pins(), ports.in());
  } else if (ports.drive() != last_drive_) {
    last_drive_ = ports.drive();
    last_change_ = core_.cycle;
  }
  ports.begin();
  if (observer_ != nullptr && ports.wires() != reported_) report_changes();
}

void PinExchange::report_changes() {
  const PinWords before = std::exchange(reported_, core_.port_cycle.wires());
  for (const Port& port : core_.ports) {
    const uint32_t levels = port.pins().get(core_.port_cycle.wires());
    if (levels != port.pins().get(before)) observer_->pins_changed(core_.cycle, port.id(), levels);
  }
}

bool PinExchange::may_change() const {
  const uint64_t settling_cycles = kSettlingSteps * core_.reference.cycles_per_step();
  if (devices_ != nullptr || core_.cycle - last_change_ < settling_cycles) return true;
  return std::ranges::any_of(core_.ports, [this](const Port& port) {
    return port.waits_for_time() && port.clock() < core_.clock_blocks.size() &&
           core_.clock_blocks[port.clock()].running();
  });
}

}  // namespace weft::model
