// Breakpoints, watchpoints and single steps, which all watch retirements.
#pragma once

#include <functional>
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
  unsigned line = 0;  // if it was given as FILE:LINE
};

struct Hit {
  ThreadId thread;
  std::string what;   // empty after a step
  unsigned line = 0;  // of the stop point
};

class StopPoints {
 public:
  explicit StopPoints(Simulation& simulation);

  unsigned add(StopPoint point);
  bool remove(unsigned number) { return points_.erase(number) != 0; }
  const std::map<unsigned, StopPoint>& all() const { return points_; }

  // Stops after the instruction of that thread for which `is_last` holds.
  using StepTest = std::function<bool(const model::Retirement&)>;
  void step(ThreadId thread, StepTest is_last);

  // As they were when the thread last trapped there, before a handler changed them.
  using Registers = std::array<uint32_t, isa::kRegisters>;
  std::optional<Registers> registers_at_trap(ThreadId thread, uint32_t pc) const;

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
  StepTest ends_step_;
  std::map<std::tuple<unsigned, unsigned, uint32_t>, Registers> traps_;  // by core, thread and pc
  // Where each thread was last seen to be going. One that turns up elsewhere has just been started.
  std::vector<std::array<uint32_t, model::kMaxThreads>> next_pcs_;
  std::vector<Hit> hits_;
};

}  // namespace weft::harness
