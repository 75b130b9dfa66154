#pragma once

#include <functional>

#include "tb/harness/rtl/probe.hpp"
#include "tb/harness/simulation.hpp"
#include "tb/harness/waves/wave_lanes.hpp"

namespace weft::harness {

// The groups of signals that come from a node's RTL.
class NodeWaves final : public Probe {
 public:
  NodeWaves(const Simulation& simulation, unsigned node, WaveLanes::Lane& lane)
      : simulation_(simulation), node_(node), lane_(lane) {}

  void connect(VerilatedNode& rtl) override;
  void sample(uint64_t cycle) override;

 private:
  void add_number(const std::string& scope, const std::string& name, unsigned width,
                  std::function<uint64_t()> value);
  // A token shows until the next one, which gets a trailing space if it is the same.
  void add_tokens(const std::string& scope, const std::string& name,
                  std::function<std::string()> token);

  void add_pipeline(const std::string& scope, unsigned core, const trace::core::CoreTrace& trace);
  void add_pins(const std::string& scope, const NodePorts& ports, unsigned core);
  void add_links(const NodePorts& ports);
  void add_wire_link(const NodePorts& ports, unsigned link);
  void add_token_link(const NodePorts& ports, unsigned link, const std::string& scope);
  void add_rtl_signal(const WeftSignal& signal);

  const Simulation& simulation_;
  unsigned node_;
  WaveLanes::Lane& lane_;
  WaveSignal* clock_ = nullptr;
  uint64_t cycle_ = 0;
  std::vector<std::function<void()>> samplers_;
};

}  // namespace weft::harness
