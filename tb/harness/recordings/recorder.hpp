// The files that a run can leave.
#pragma once

#include <memory>
#include <vector>

#include "tb/harness/simulation.hpp"

namespace weft::harness {

// A recorder opens its file and attaches itself when it is made. The file appears on finish().
class Recorder {
 public:
  virtual ~Recorder() = default;
  // Between stretches of simulation, when no node is running.
  virtual void flush() {}
  virtual void finish() = 0;
};

std::unique_ptr<Recorder> record_stats(Simulation& simulation);
std::unique_ptr<Recorder> record_trace(Simulation& simulation);
std::unique_ptr<Recorder> record_profile(Simulation& simulation);
std::unique_ptr<Recorder> record_timeline(Simulation& simulation);
std::unique_ptr<Recorder> record_waves(Simulation& simulation);

// All those that the options ask for.
class Recorders {
 public:
  explicit Recorders(Simulation& simulation);

  // As Simulation::advance, but by a short stretch.
  void advance();
  void finish();

 private:
  Simulation& simulation_;
  std::vector<std::unique_ptr<Recorder>> all_;
};

}  // namespace weft::harness
