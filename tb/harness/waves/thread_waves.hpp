#pragma once

#include "tb/harness/simulation.hpp"
#include "tb/harness/waves/wave_lanes.hpp"

namespace weft::harness {

// What each thread of a core last retired, in which function, and why it is paused.
class ThreadWaves final : public model::Observer {
 public:
  ThreadWaves(const Simulation& simulation, unsigned core, WaveLanes::Lane& lane);
  bool retired(uint64_t cycle, const model::Retirement& retirement) override;

  std::optional<uint64_t> first_cycle_of_program() const { return first_cycle_of_program_; }

 private:
  struct Signals {
    WaveSignal& function;
    WaveSignal& instruction;
    WaveSignal& state;

    void set_dull(bool dull) const {
      function.is_dull = instruction.is_dull = state.is_dull = dull;
    }
  };

  std::string state_after(const model::Retirement& retirement) const;

  const Simulation& simulation_;
  unsigned core_;
  WaveLanes::Lane& lane_;
  std::vector<Signals> threads_;
  std::optional<uint64_t> first_cycle_of_program_;
};

}  // namespace weft::harness
