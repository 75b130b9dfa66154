#include "tb/harness/recordings/recorder.hpp"

#include <algorithm>

#include "tools/support/error.hpp"

namespace weft::harness {
namespace {

constexpr uint64_t kStretchCycles = 4096;

// A slip of the hand must not cost the program, or one recording another.
void refuse_clashes(const Options& options) {
  std::vector<std::filesystem::path> taken;
  for (const std::string& name :
       {options.program, options.system, options.stats_file, options.trace_file,
        options.profile_file, options.timeline_file, options.wave.file}) {
    std::error_code ignored;
    const auto path =
        std::filesystem::weakly_canonical(std::filesystem::absolute(name, ignored), ignored);
    const bool is_built_in = name == options.system && !std::filesystem::exists(path, ignored);
    if (name.empty() || name == "-" || is_built_in || std::filesystem::is_other(path, ignored))
      continue;
    if (std::ranges::count(taken, path) != 0) support::fail("{}: named for two purposes", name);
    taken.push_back(path);
  }
}

}  // namespace

Recorders::Recorders(Simulation& simulation) : simulation_(simulation) {
  const Options& options = simulation.options();
  refuse_clashes(options);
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
  for (const auto& recorder : all_) recorder->finish();
}

}  // namespace weft::harness
