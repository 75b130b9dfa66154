// A program on a core: which threads can run a part of it, and how they get their slots.
#pragma once

#include "tools/toolchain/timing/thread_classes.hpp"
#include "tools/toolchain/timing/timing.hpp"

namespace weft::toolchain {

struct TimingTarget {
  uint64_t picoseconds_per_cycle = 10'000;
  unsigned core_threads = WEFT_MAX_THREADS;
  bool has_burst = true;
  unsigned runnable_threads = WEFT_MAX_THREADS;
  bool has_fixed_slots = false;  // throughout; if not, the program may still turn them on
};

// "at pace 2", or "as a timed thread or at pace 2".
std::string describe_paces(const std::set<unsigned>& paces);

class TimedProgram {
 public:
  TimedProgram(const Image& image, const TimingTarget& target);

  const TimingTarget& target() const { return target_; }
  const ControlFlow& flow() const { return flow_; }
  const ThreadClasses& classes() const { return classes_; }

  // Code that no thread is seen to reach is taken to be a timed thread's.
  Runners runners_at(FlowNode node) const;
  // Why a place that a burst thread can reach has no bound, and what to do.
  std::string burst_problem(FlowNode node) const;

  ThreadSchedule schedule(unsigned pace) const;

  // From the wait of a select, through a handler, to the next wait. Nothing if none comes.
  std::optional<Duration> measure_event(FlowNode handler, const TimingFacts& facts,
                                        const ThreadSchedule& schedule) const;

 private:
  TimingTarget target_;
  ControlFlow flow_;
  ThreadClasses classes_;
};

}  // namespace weft::toolchain
