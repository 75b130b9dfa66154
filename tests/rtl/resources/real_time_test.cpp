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

TEST_CASE("a pin's edge reaches its handler soon, in each class of thread", "[latency]") {
  constexpr unsigned kEdges = 28;
  constexpr uint64_t kIssueToRetirement = 6;  // from stage I to stage W
  const auto [thread, limit] =
      GENERATE(table<std::string, uint64_t>({{"timed", 9}, {"paced", 10}, {"burst", 14}}));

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
      build(workspace, "pin_event.c", {fmt::format("-DEDGES={}", kEdges), "-DCLASS=" + thread});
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
  fmt::print("pin to handler, {} thread: {} to {} cycles\n", thread, *least, *most);
  CHECK(*most <= limit);
}

TEST_CASE("a clock on a pin is followed down to levels of 1.5 core cycles") {
  const bool samples_on_fall = GENERATE(false, true);
  const Workspace workspace;
  const std::string elf =
      build(workspace, "pin_clock.c", {fmt::format("-DSAMPLE_ON_FALL={:d}", samples_on_fall)});

  // The pins change with one edge and are sampled at the other. Levels of 16 ns are as those of
  // 25 MHz on an 80 MHz core. An odd period drifts through every phase of the core's clock.
  for (const auto& [setup_ns, hold_ns] :
       {std::pair{20U, 20U}, {16U, 16U}, {15U, 15U}, {15U, 22U}, {22U, 15U}}) {
    std::string stimulus =
        "$timescale 1 ns $end $var wire 1 c clock $end $var wire 1 s strobe $end "
        "$var wire 4 d data $end $enddefinitions $end #0 0c 0s b0 d\n";
    uint64_t time = 60'003;  // once the program is waiting
    unsigned nibble = 0;
    for (unsigned period = 0; period < 500; ++period, time += setup_ns + hold_ns) {
      const bool is_valid = period % 7 >= 2;
      stimulus +=
          fmt::format("#{} {:d}c {:d}s b{:04b} d\n#{} {:d}c\n", time, samples_on_fall, is_valid,
                      is_valid ? nibble++ % 16 : 5, time + setup_ns, !samples_on_fall);
    }
    workspace.write("phy.vcd", stimulus);
    for (const std::string engine : {"check", "model"}) {
      CAPTURE(samples_on_fall, setup_ns, hold_ns, engine);
      run(workspace, elf,
          R"({ kind = "stimulus", input = "phy.vcd", signals = { clock = "1A", strobe = "1B", data = "4A" } })",
          {"--engine", engine});
    }
  }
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
