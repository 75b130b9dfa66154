#include "tb/regress/trial.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/support/files.hpp"
#include "tools/support/process.hpp"

namespace weft::regress {
namespace {

constexpr int kDeadlock = 122;
constexpr int kMismatch = 123;
constexpr int kCycleLimit = 124;
constexpr unsigned kMostShrinkingRuns = 150;

std::string file(const std::filesystem::path& name, const char* extension) {
  return name.string() + extension;
}

nlohmann::json read_stats(const std::filesystem::path& name) {
  return nlohmann::json::parse(support::read_file(file(name, ".json")));
}

support::ProcessResult run_elf(const Settings& settings, const std::filesystem::path& name,
                               uint64_t seed) {
  std::vector<std::string> command = run_command(settings, name, seed);
  command.insert(command.end(), {"--stats", file(name, ".json")});
  return support::run_process(command,
                              {.input = "", .capture_output = true, .capture_errors = true});
}

std::vector<std::string> instruction_trace(Settings settings, const std::string& engine,
                                           const std::filesystem::path& name, uint64_t seed) {
  settings.engine = engine;
  std::vector<std::string> command = run_command(settings, name, seed);
  command.insert(command.end(), {"--trace", file(name, ".trace"), "--stats", file(name, ".json")});
  support::run_process(command, {.input = "", .capture_output = true, .capture_errors = true});
  std::istringstream text(support::read_file(file(name, ".trace")));
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) {
    if (line.find(" thread ") != std::string::npos) lines.push_back(line);
  }
  return lines;
}

// Runs the program once more, and names the first count that is not as in the last run.
std::optional<std::string> compare_again(const Settings& settings,
                                         const std::filesystem::path& name, uint64_t seed,
                                         std::string_view difference) {
  const nlohmann::json first = read_stats(name);
  const support::ProcessResult result = run_elf(settings, name, seed);
  const nlohmann::json changes = nlohmann::json::diff(first, read_stats(name));
  if (changes.empty()) return std::nullopt;
  return fmt::format("{}, {} changes\n{}", difference, changes[0].at("path").get<std::string>(),
                     result.errors);
}

}  // namespace

std::vector<std::string> run_command(const Settings& settings, const std::filesystem::path& name,
                                     uint64_t power_up_seed) {
  return {settings.weft,        "run",           file(name, ".elf"),
          "--system",           settings.system, "--engine",
          settings.engine,      "--max-cycles",  std::to_string(settings.cycles),
          "--allow-discards",  // Random programs send to ends that do not exist.
          "--allow-reordering", "--seed",        std::to_string(power_up_seed)};
}

Outcome run_plan(const random::Plan& plan, const Settings& settings,
                 const std::filesystem::path& name) {
  const random::Program program = random::build_program(plan);
  support::write_file(file(name, ".s"), program.assembly);
  support::write_file(file(name, ".elf"), toolchain::serialize_image(program.image));
  const support::ProcessResult result = run_elf(settings, name, plan.seed);

  Outcome outcome;
  // The workers may all come to wait for good, which the checker has then confirmed.
  if (result.status == kCycleLimit || result.status == kDeadlock) {
    outcome.instructions = read_stats(name).at("instructions");
  } else {
    outcome.failure = fmt::format("status {}: {}", result.status, result.errors);
    if (result.status == kMismatch) outcome.mismatch_cycle = read_stats(name).at("cycles");
  }
  return outcome;
}

std::optional<std::string> compare_power_up(const random::Plan& plan, const Settings& settings,
                                            const std::filesystem::path& name) {
  const uint64_t seed = plan.seed + 1;
  return compare_again(settings, name, seed, fmt::format("with --seed {}", seed));
}

std::optional<std::string> compare_cycles(const random::Plan& plan, const Settings& settings,
                                          const std::filesystem::path& name) {
  const std::vector<std::string> rtl = instruction_trace(settings, "check", name, plan.seed);
  const std::vector<std::string> model = instruction_trace(settings, "model", name, plan.seed);
  if (rtl.empty()) return "the RTL ran no instruction";
  const auto [on_rtl, on_model] = std::ranges::mismatch(rtl, model);
  if (on_rtl == rtl.end() && on_model == model.end()) {
    // The model takes shortcuts when nothing watches it.
    Settings on_its_own = settings;
    on_its_own.engine = "model";
    return compare_again(on_its_own, name, plan.seed, "without --trace");
  }
  constexpr ptrdiff_t kLinesBefore = 16;
  return fmt::format("{}\nRTL: {}\nmodel: {}",
                     fmt::join(on_rtl - std::min(kLinesBefore, on_rtl - rtl.begin()), on_rtl, "\n"),
                     on_rtl != rtl.end() ? *on_rtl : "nothing more",
                     on_model != model.end() ? *on_model : "nothing more");
}

random::Plan shrink(random::Plan plan, const Settings& settings,
                    const std::filesystem::path& name) {
  unsigned runs = 0;
  for (size_t span = plan.workers.front().blocks.size(); span > 0; span /= 2) {
    for (size_t worker = 0; worker < plan.workers.size(); ++worker) {
      // From the end, since what comes after the mismatch is the likeliest to be needless.
      for (size_t end = plan.workers[worker].blocks.size(); end > 0; end -= std::min(end, span)) {
        if (++runs > kMostShrinkingRuns) return plan;
        random::Plan smaller = plan;
        auto& blocks = smaller.workers[worker].blocks;
        blocks.erase(blocks.begin() + (end - std::min(end, span)), blocks.begin() + end);
        if (run_plan(smaller, settings, name).mismatch_cycle) plan = std::move(smaller);
      }
    }
  }
  return plan;
}

}  // namespace weft::regress
