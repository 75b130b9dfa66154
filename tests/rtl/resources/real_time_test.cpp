// The promises about time at the pins, measured on the RTL.
#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"
#include "tools/wave/vcd_reader.hpp"

namespace weft::test {
namespace {

constexpr uint64_t kCycleNs = 10;

std::string build(const Workspace& workspace, const std::string& name,
                  std::vector<std::string> options = {}) {
  options.emplace_back("-O2");
  return workspace.compile(name, support::read_file(std::filesystem::path(PROGRAMS) / name),
                           options);
}

void run(const Workspace& workspace, const std::string& elf, std::string_view devices,
         std::vector<std::string> options = {}) {
  workspace.write("system.toml", fmt::format("format = 1\ndevice = [{}]\n[[node]]\n", devices));
  options.insert(options.begin(), {"run", elf, "--system", "system.toml"});
  const auto result = workspace.weft(options);
  INFO(result.errors);
  REQUIRE(result.status == 0);
}

constexpr std::string_view kProbe =
    R"({ kind = "probe", output = "pins.vcd", signals = { a = "1A", b = "1B" } })";

std::vector<uint64_t> edge_cycles(const Workspace& workspace, const std::string& signal) {
  const wave::Dump dump = wave::read_vcd(workspace.path("pins.vcd"), {signal});
  std::vector<uint64_t> cycles;
  for (size_t i = 1; i < dump.changes.size(); ++i)
    cycles.push_back(dump.changes[i].time / kCycleNs);
  return cycles;
}

}  // namespace

TEST_CASE("a pin's edge reaches a timed thread's handler in 9 cycles, a burst one's in 14",
          "[latency]") {
  constexpr unsigned kEdges = 28;
  constexpr uint64_t kIssueToRetirement = 6;  // from stage I to stage W
  const bool is_burst = GENERATE(false, true);

  // Each edge comes just after a clock edge, which is the worst moment, and in another phase of
  // the reference clock and of the scheduler.
  const auto edge_cycle = [](unsigned edge) { return 6000 + 141 * uint64_t{edge}; };
  std::string stimulus = "$timescale 1 ns $end $var wire 1 ! pin $end $enddefinitions $end #0 0!\n";
  for (unsigned edge = 0; edge < kEdges; ++edge) {
    const uint64_t time = edge_cycle(edge) * kCycleNs + 1;
    stimulus += fmt::format("#{} 1!\n#{} 0!\n", time, time + 200);
  }
  const Workspace workspace;
  workspace.write("edges.vcd", stimulus);
  const std::string elf =
      build(workspace, "pin_event.c",
            {fmt::format("-DEDGES={}", kEdges), fmt::format("-DBURST={:d}", is_burst)});
  run(workspace, elf, R"({ kind = "stimulus", input = "edges.vcd", signals = { pin = "1A" } })",
      {"--trace", "trace.txt"});

  std::vector<uint64_t> latencies;
  std::istringstream trace(workspace.read("trace.txt"));
  bool in_handler = false;
  for (std::string line; std::getline(trace, line);) {
    if (in_handler) {
      latencies.push_back(std::stoull(line) - kIssueToRetirement - edge_cycle(latencies.size()));
    }
    in_handler = line.find(" event ") != std::string::npos;
  }
  REQUIRE(latencies.size() == kEdges);
  const auto [least, most] = std::minmax_element(latencies.begin(), latencies.end());
  fmt::print("pin to handler, {} thread: {} to {} cycles\n", is_burst ? "burst" : "timed", *least,
             *most);
  CHECK(*most <= (is_burst ? 14 : 9));
}

TEST_CASE("a timed output lands on its tick, whatever the threads do") {
  const Workspace workspace;
  run(workspace, build(workspace, "timed_output.c"), kProbe);
  const std::vector<uint64_t> edges = edge_cycles(workspace, "a");
  REQUIRE(edges.size() == 60);
  for (size_t i = 1; i < edges.size(); ++i) CHECK(edges[i] - edges[i - 1] == 2 * 301);
}

TEST_CASE("with fixed slots, adding a driver moves no edge of another") {
  const Workspace workspace;
  const std::string elf = build(workspace, "neighbours.c");
  const auto edges_with = [&](unsigned choice) {
    run(workspace, elf,
        fmt::format(R"({}, {{ kind = "pull", port = "4A", level = {} }},
                       {{ kind = "i2c-memory", scl = "1A", sda = "1B", khz = 400 }})",
                    kProbe, choice));
    return std::pair{edge_cycles(workspace, "a"), edge_cycles(workspace, "b")};
  };
  const auto alone = edges_with(0b1000);
  REQUIRE(alone.first.size() == 2 * (3 * 9 + 1));
  CHECK(edges_with(0b1001) == alone);
  CHECK(edges_with(0b1111) == alone);
  CHECK(edges_with(0b0111) != edges_with(0b0000));
}

}  // namespace weft::test
