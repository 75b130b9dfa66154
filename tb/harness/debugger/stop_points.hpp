// Breakpoints, watchpoints and single steps, which all watch retirements.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tb/harness/report/wait_graph.hpp"
#include "tb/harness/simulation.hpp"

namespace weft::harness {

struct StopPoint {
  enum class Kind { kBreak, kWrite, kRead };

  Kind kind = Kind::kBreak;
  std::string text;                                         // as the user gave it
  std::multimap<unsigned, toolchain::AddressRange> ranges;  // by core
  std::optional<unsigned> thread;
};

struct Hit {
  ThreadId thread;
  std::string what;  // empty after a step
};

class StopPoints {
 public:
  explicit StopPoints(Simulation& simulation);

  unsigned add(StopPoint point);
  bool remove(unsigned number) { return points_.erase(number) != 0; }
  const std::map<unsigned, StopPoint>& all() const { return points_; }

  // Stops when that thread has retired this many more instructions.
  void step(ThreadId thread, uint64_t instructions);

  bool has_hits() const { return !hits_.empty(); }
  // Also cancels a step.
  std::vector<Hit> take_hits();

 private:
  class CoreObserver;

  void check(unsigned core, const model::Retirement& retirement);
  std::optional<std::string> match(const StopPoint& point, unsigned core,
                                   const model::Retirement& retirement) const;

  const Simulation& simulation_;
  std::vector<std::unique_ptr<model::Observer>> observers_;
  std::map<unsigned, StopPoint> points_;
  unsigned next_number_ = 1;
  ThreadId stepping_;
  uint64_t steps_left_ = 0;
  // Where each thread was last seen to be going. One that turns up elsewhere has just been started.
  std::vector<std::array<uint32_t, model::kMaxThreads>> next_pcs_;
  std::vector<Hit> hits_;
};

}  // namespace weft::harness
