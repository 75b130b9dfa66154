#include "sim/model/resources/port_cycle.hpp"

#include <algorithm>

#include "sim/model/bits.hpp"
#include "sim/model/resources/resources.hpp"

namespace weft::model {
namespace {

// After so many cycles, a port that was turned off has forgotten its delay and its arming.
constexpr uint64_t kCyclesToForget = 4;

}  // namespace

uint32_t PortCycle::clock_pins() const {
  uint32_t pins = 0;
  for (const ClockBlock& block : core_.clock_blocks) {
    if (block.running() && block.source_port() != nullptr)
      pins |= bit(block.source_port()->number());
  }
  return pins;
}

void PortCycle::catch_up() {
  if (next_cycle_ >= core_.cycle) return;
  for (ClockBlock& block : core_.clock_blocks) {
    block.pass_time(next_cycle_, core_.cycle);
  }
  wires_ = in_;
  next_cycle_ = core_.cycle;
}

void PortCycle::begin() {
  catch_up();
  begun_ = true;
  last_wires_ = wires_;
  const PinDrive& now = drive();
  for (size_t word = 0; word < wires_.size(); ++word) {
    wires_[word] = (now.out[word] & now.enable[word]) | (in_[word] & ~now.enable[word]);
  }

  for_each_bit(active_, [this](unsigned index) {
    Port& port = core_.ports[index];
    port.sense(port.pins().get(wires_));
  });
  for (ClockBlock& block : core_.clock_blocks) {
    if (block.in_use()) block.look_ahead(core_.cycle);
  }
  for_each_bit(active_, [this](unsigned index) {
    core_.ports[index].pick_edges();
    core_.ports[index].begin_judging();
  });
}

void PortCycle::end() {
  for_each_bit(active_, [this](unsigned index) { core_.ports[index].take_edges(); });
  if (write_.port != nullptr) write_.port->write(write_.request, write_.paused);
  if (write_.block != nullptr && !write_.paused) write_.block->write(write_.request);
  if (write_.block != nullptr || block_has_waiter_) {
    block_has_waiter_ = core_.has_thread_paused_on(WEFT_TYPE_CLOCK);
  }
  write_.port = nullptr;
  write_.block = nullptr;

  offers_ = 0;
  PinDrive& four_cycles_on = drives_[next_cycle_ % drives_.size()];
  for_each_bit(active_, [&](unsigned index) {
    Port& port = core_.ports[index];
    port.drive(four_cycles_on);
    port.end_cycle();
    if (port.offered_event()) offers_ |= bit(index);
    if (!port.in_use() && next_cycle_ > last_reset_ + kCyclesToForget) active_ &= ~bit(index);
  });
  for (ClockBlock& block : core_.clock_blocks) block.end_cycle();
  begun_ = false;
  ++next_cycle_;
}

void PortCycle::defer_write(Port& port, const Request& request, bool paused) {
  write_ = {.port = &port, .request = request, .paused = paused};
}

void PortCycle::defer_write(ClockBlock& block, const Request& request, bool paused) {
  write_ = {.block = &block, .request = request, .paused = paused};
}

void PortCycle::note_reset(Port& port) {
  const PortPins& pins = port.pins();
  if ((active_ & bit(port.index())) == 0) port.fill_line(pins.get(last_wires_), pins.get(wires_));
  active_ |= bit(port.index());
  last_reset_ = next_cycle_;
  for (PinDrive& drive : drives_) {
    pins.set(drive.out, 0);
    pins.set(drive.enable, 0);
  }
}

}  // namespace weft::model
