#include "tb/harness/recordings/recorder.hpp"

#include "tools/support/attempt.hpp"

namespace weft::harness {
namespace {

constexpr uint64_t kStretchCycles = 4096;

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
  simulation_.advance((simulation_.engine().cycle() / kStretchCycles + 1) * kStretchCycles);
  for (const auto& recorder : all_) recorder->flush();
}

void Recorders::finish() {
  support::attempt_each(all_, [](const auto& recorder) { recorder->finish(); });
}

}  // namespace weft::harness
