#pragma once

#include <map>

#include "tb/harness/simulation.hpp"
#include "tb/harness/waves/wave_lanes.hpp"

namespace weft::harness {

// The pins of one core, when the model runs alone.
class PinWaves final : public model::PinObserver {
 public:
  PinWaves(const system::Node& node, unsigned core, WaveLanes::Lane& lane);
  void pins_changed(uint64_t cycle, uint32_t port_id, uint32_t levels) override;

 private:
  const system::Node& node_;
  WaveLanes::Lane& lane_;
  std::map<unsigned, WaveSignal*> ports_;  // by their first pin
};

}  // namespace weft::harness
