#include "sim/model/execution/pin_stepper.hpp"

#include <algorithm>
#include <utility>

#include "sim/model/bits.hpp"

namespace weft::model {
namespace {

// Time for a port to shift two words of 32 groups on the slowest clock.
constexpr uint64_t kSettlingCycles = 2 * 32 * 2 * 256 * kCyclesPerTick;

}  // namespace

PinStepper::PinStepper(Resources& resources)
    : resources_(resources), history_(resources.ports.size()) {
  for (const Port& port : resources.ports) pins_.push_back({.id = port.id()});
}

void PinStepper::exchange_pins() {
  connected_ |= resources_.ports_in_use;
  for_each_bit(connected_, [this](unsigned index) {
    PortPins& pins = pins_[index];
    Drive& delayed = history_[index].drives[resources_.cycle % kOutputDelay];
    const Drive drive = std::exchange(delayed, resources_.ports[index].drive());
    if (drive != Drive{pins.out, pins.enable}) last_change_ = resources_.cycle;
    pins.out = drive.out;
    pins.enable = drive.enable;
    if (devices_ == nullptr) pins.in = drive.out & drive.enable;
  });
  if (devices_ != nullptr) devices_->step(resources_.cycle, pins_);
  for_each_bit(connected_, [this](unsigned index) {
    Port& port = resources_.ports[index];
    auto& levels = history_[index].levels;
    levels[resources_.cycle % levels.size()] = pins_[index].in & low_mask(port.width());
    port.sense(levels[(resources_.cycle - kInputDelay - port.pin_delay()) % levels.size()]);
  });
  // A port that was turned off is left alone once its pins have had time to follow.
  if (resources_.cycle - last_change_ > kOutputDelay) connected_ = resources_.ports_in_use;
}

bool PinStepper::step() {
  exchange_pins();
  bool any = false;
  for (ClockBlock& clock : resources_.clock_blocks) {
    if (!clock.running()) continue;
    const Edges edges = clock.generate();
    if (!edges.rise && !edges.fall) continue;
    any = true;
    for_each_bit(resources_.ports_in_use, [&](unsigned index) {
      Port& port = resources_.ports[index];
      if (port.clock() == clock.number()) port.clock_edges(edges, clock.ready_in());
    });
  }
  return any;
}

bool PinStepper::may_change() const {
  if (devices_ != nullptr || resources_.cycle - last_change_ < kSettlingCycles) return true;
  return std::any_of(resources_.ports.begin(), resources_.ports.end(), [this](const Port& port) {
    return port.waits_for_time() && port.clock() < resources_.clock_blocks.size() &&
           resources_.clock_blocks[port.clock()].running();
  });
}

}  // namespace weft::model
