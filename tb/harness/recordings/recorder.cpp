#include "tb/harness/recordings/recorder.hpp"

#include <algorithm>
#include <bit>

#include "tools/support/attempt.hpp"

namespace weft::harness {
namespace {

// Ctrl-C is noticed between stretches, so those of a large system are shorter.
uint64_t stretch_cycles(size_t cores) {
  constexpr uint64_t kLongest = 4096;
  constexpr uint64_t kShortest = 64;
  return std::clamp(kLongest * kShortest / std::bit_ceil(cores), kShortest, kLongest);
}

}  // namespace

Recorders::Recorders(Simulation& simulation) : simulation_(simulation) {
  const Options& options = simulation.options();
  if (!options.stats_file.empty()) all_.push_back(record_stats(simulation));
  if (!options.trace_file.empty()) all_.push_back(record_trace(simulation));
  if (!options.profile_file.empty()) all_.push_back(record_profile(simulation));
  if (!options.timeline_file.empty()) all_.push_back(record_timeline(simulation));
  if (!options.wave.file.empty()) all_.push_back(record_waves(simulation));
}

void Recorders::advance() {
  const uint64_t stretch = stretch_cycles(simulation_.cores().size());
  simulation_.advance((simulation_.engine().cycle() / stretch + 1) * stretch);
  for (const auto& recorder : all_) recorder->flush();
}

void Recorders::finish() {
  support::attempt_each(all_, [](const auto& recorder) { recorder->finish(); });
}

}  // namespace weft::harness
