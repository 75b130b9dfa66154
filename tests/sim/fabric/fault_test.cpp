// Whole systems on the RTL, in lock step, with faults on a link.
#include <fmt/core.h>

#include <random>

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"
#include "tools/link/code.hpp"

namespace weft::fabric {
namespace {

constexpr unsigned kFirstFault = 30'000;
constexpr unsigned kCyclesPerTick = 2;

// Two nodes of the hardware that clusters.toml has had built, whose short time-out makes recovery
// quick. The link is slower than the programs, so most faults fall within a token.
std::string pair_of_clusters(link::Code code) {
  const std::string clusters =
      support::read_text(test::source_dir() / "tests/sw/fabric/clusters.toml");
  return fmt::format(
      "format = 1\n"
      "node = [{{}}, {{ mhz = 93 }}]\n"
      "link = [{{ nodes = [0, 1], code = '{}', symbol_gap = {} }}, {{ nodes = [0, 1], network = 1 "
      "}}]\n{}",
      name_of(code), 60 / symbols_per_token(code),
      clusters.substr(clusters.find("[defaults.node]")));
}

void run_checked(const std::string& program, std::vector<std::string> options, unsigned last_cycle,
                 const std::string& system) {
  const test::Workspace workspace;
  workspace.write("system.toml", system);
  options.insert(options.begin(),
                 {"cc", (test::source_dir() / "tests/sim/fabric" / program).string(), "-o", "a.elf",
                  fmt::format("-DLAST_TICK={}", last_cycle / kCyclesPerTick)});
  const auto compiled = workspace.weft(options);
  INFO(compiled.errors);
  REQUIRE(compiled.status == 0);
  const auto result = workspace.weft({"run", "a.elf", "--system", "system.toml", "--engine",
                                      "check", "--max-cycles", std::to_string(2 * last_cycle)});
  INFO(system << result.output << result.errors);
  CHECK(result.status == 0);
}

// WEFT_FAULTS in the environment asks for more of them.
unsigned fault_count(unsigned usual) {
  const char* asked = std::getenv("WEFT_FAULTS");
  return asked != nullptr ? std::stoul(asked) : usual;
}

TEST_CASE("a checked channel delivers each message once over cuts and wrong edges") {
  const link::Code code = GENERATE(from_range(link::kCodes));
  std::mt19937 random(static_cast<unsigned>(code));
  std::string system = pair_of_clusters(code);
  unsigned cycle = kFirstFault;
  for (unsigned fault = 0; fault < fault_count(18); ++fault) {
    constexpr std::array kKinds = {"cut", "add-edge", "drop-edge"};
    const unsigned length = 1 + random() % 600;
    const unsigned wire = random() % wire_count(code);
    system += fmt::format("[[fault]]\nkind = '{}'\nnode = {}\nat = {}\ncycles = {}\nwire = {}\n",
                          kKinds[fault % 3], fault % 2, cycle, length, wire);
    cycle += 2000 + random() % 10'000;
  }
  run_checked("checked_under_faults.c", {}, cycle + 30'000, system);
}

TEST_CASE("a link comes back when the node at either end is reset") {
  const link::Code code = GENERATE(from_range(link::kCodes));
  const unsigned node = GENERATE(0U, 1U);
  std::mt19937 random(2 * static_cast<unsigned>(code) + node);
  std::string system = pair_of_clusters(code);
  unsigned cycle = kFirstFault;
  for (unsigned fault = 0; fault < fault_count(3); ++fault) {
    system += fmt::format("[[fault]]\nkind = 'reset'\nnode = {}\nat = {}\ncycles = {}\n", node,
                          cycle, 4 + random() % 400);
    cycle += 20'000 + random() % 10'000;
  }
  run_checked("echo_under_resets.c",
              {fmt::format("-DSERVER={}", 3 * node), fmt::format("-DCLIENT={}", 3 - 3 * node)},
              cycle + 10'000, system);
}

}  // namespace
}  // namespace weft::fabric
