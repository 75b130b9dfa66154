#pragma once

#include "tb/harness/simulation.hpp"
#include "tb/harness/wave/vcd.hpp"

namespace weft::harness {

// What each thread of a core last retired, in which function, and why it is paused.
class ThreadWaves final : public model::Observer {
 public:
  ThreadWaves(const Simulation& simulation, unsigned core, Vcd::Lane& lane);
  bool retired(uint64_t cycle, const model::Retirement& retirement) override;

 private:
  struct Signals {
    WaveSignal& function;
    WaveSignal& instruction;
    WaveSignal& state;
  };

  std::string state_after(const model::Retirement& retirement) const;

  const Simulation& simulation_;
  unsigned core_;
  Vcd::Lane& lane_;
  std::vector<Signals> threads_;
};

}  // namespace weft::harness
