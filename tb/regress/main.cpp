// weft-random: makes the random program of each seed and runs it in lock step.
#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <nlohmann/json.hpp>

#include "tb/regress/bins.hpp"
#include "tools/support/files.hpp"

namespace weft::regress {
namespace {

constexpr uint64_t kReplayedCycles = 300;
constexpr uint64_t kSeedsForEachPowerUpCheck = 7;

struct Options {
  std::vector<uint64_t> seeds;
  std::vector<std::filesystem::path> systems;
  Settings settings{support::install_prefix() / "bin/weft", {}, 50'000, "check"};
  std::filesystem::path failures = ".";
  bool bins = false;
  bool first_failure = false;
  bool whole = false;
  bool timing = false;
};

// Keeps the program, and gives the command that shows its last cycles.
std::vector<std::string> keep_failure(random::Plan plan, Settings settings, const Outcome& outcome,
                                      const Options& options,
                                      const std::filesystem::path& scratch) {
  if (outcome.mismatch_cycle && !options.whole) {
    settings.cycles = *outcome.mismatch_cycle + kReplayedCycles;
    plan = shrink(plan, settings, scratch);
  }
  std::filesystem::create_directories(options.failures);
  const std::filesystem::path name = options.failures / fmt::format("seed-{}", plan.seed);
  const uint64_t end = run_plan(plan, settings, name).mismatch_cycle.value_or(settings.cycles);
  std::vector<std::string> command = run_command(settings, name, plan.seed);
  command.insert(command.end(), {"--wave", name.string() + ".fst", "--wave-from",
                                 std::to_string(end - std::min(end, kReplayedCycles))});
  return command;
}

bool try_seed(uint64_t seed, const Options& options) {
  Settings settings = options.settings;
  settings.system = options.systems[seed % options.systems.size()];
  const system::System system = system::load(settings.system);
  const random::Plan plan = random::make_plan(seed, system.nodes.front().hardware, options.timing);
  const support::TemporaryDirectory directory;
  const std::filesystem::path name = directory.path() / "program";

  Outcome outcome = run_plan(plan, settings, name);
  // With several nodes, another seed would also shift their clocks.
  if (!outcome.failure && system.nodes.size() == 1 && seed % kSeedsForEachPowerUpCheck == 0) {
    outcome.failure = compare_power_up(plan, settings, name);
  }
  if (!outcome.failure && options.timing) outcome.failure = compare_cycles(plan, settings, name);
  nlohmann::json report{{"version", 1},
                        {"seed", seed},
                        {"system", settings.system.stem()},
                        {"paced", plan.has_paced_thread()},
                        {"instructions", outcome.instructions}};
  if (outcome.failure) {
    report["failure"] = *outcome.failure;
    if (!options.first_failure)
      report["replay"] = keep_failure(plan, settings, outcome, options, name);
  } else if (options.bins) {
    report["bins"] = count_bins(settings, name, seed);
  }
  fmt::print("{}\n", report.dump());
  std::fflush(stdout);
  return !outcome.failure;
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app("Runs random programs in lock step, and prints a line of JSON for each.");
  app.add_option("seeds", options.seeds, "One for each program")->required();
  app.add_option("--system", options.systems, "Repeat it for several; the seed picks one")
      ->required()
      ->allow_extra_args(false);
  app.add_option("--cycles", options.settings.cycles, "Length of each run")->capture_default_str();
  app.add_option("--engine", options.settings.engine)->capture_default_str();
  app.add_option("--failures", options.failures, "Where to keep programs that fail");
  app.add_flag("--bins", options.bins, "Report functional coverage too");
  app.add_flag("--timing", options.timing,
               "Use no burst thread and no fabric, and compare the cycles of the model alone");
  app.add_flag("--whole", options.whole, "Do not shrink a program that fails");
  app.add_flag("--first-failure", options.first_failure, "Stop at it, and keep nothing");
  CLI11_PARSE(app, argc, argv);

  bool passed = true;
  for (const uint64_t seed : options.seeds) {
    passed &= try_seed(seed, options);
    if (!passed && options.first_failure) break;
  }
  return passed ? 0 : 1;
}

}  // namespace
}  // namespace weft::regress

int main(int argc, char** argv) {
  try {
    return weft::regress::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "weft-random: %s\n", error.what());
    return 2;
  }
}
