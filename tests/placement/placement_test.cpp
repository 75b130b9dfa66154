// Weft's placer: on designs whose best placement is known, and between nextpnr's packer and router.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <regex>
#include <set>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"
#include "tools/placement/annealer.hpp"
#include "tools/placement/packed_netlist.hpp"
#include "tools/support/files.hpp"
#include "tools/synthesis/workshop.hpp"

namespace weft::test {
namespace {

using namespace placement;

Die small_die() { return {"lfe5u_25f", 6}; }

int add_cell(Design& design, const Cell& cell) {
  const int index = design.cells.size();
  design.cells.push_back(cell);
  if (cell.kind != Kind::kOther) design.groups.push_back({{{index, 0}}});
  return index;
}

// The net and the connection get the same number.
int connect(Design& design, int driver, int sink) {
  design.connections.push_back({design.nets, driver, sink});
  return design.nets++;
}

TEST_CASE("each die has the LUTs, block RAMs and multipliers of Lattice's data sheet") {
  const auto [type, luts, block_rams, multipliers] =
      GENERATE(table<std::string, int, int, int>({{"lfe5u_25f", 24288, 56, 28},
                                                  {"lfe5um_45f", 43848, 108, 72},
                                                  {"lfe5u_85f", 83640, 208, 156}}));
  const Die die(type, 6);
  CHECK(std::ssize(die.tiles(Kind::kLut)) * kLanes == luts);
  CHECK(std::ssize(die.tiles(Kind::kBlockRam)) == block_rams);
  CHECK(std::ssize(die.tiles(Kind::kMultiplier)) == multipliers);
}

TEST_CASE("a slow path is kept short, although far pads pull at its ends") {
  Design design;
  const int from = add_cell(design, {Kind::kRegister, {}, {}});
  const int to = add_cell(design, {Kind::kRegister, {}, {}});
  const int path = connect(design, from, to);
  for (int count = 0; count < 2; ++count) {
    connect(design, from, add_cell(design, {Kind::kOther, {}, {0, 10}}));
    connect(design, to, add_cell(design, {Kind::kOther, {}, {72, 10}}));
  }
  const auto distance = [&] {
    const std::vector<Site> sites = anneal(design, small_die(), 1).sites;
    return sites[to].x - sites[from].x;
  };
  CHECK(distance() > 60);
  design.launches = {{path, 500}};
  design.setups = {{path, 0}};
  CHECK(distance() < 3);
}

TEST_CASE("registers that pull at each other still share tiles and slices only as they may") {
  std::mt19937 random(1);
  Design design;
  for (int count = 0; count < 200; ++count) {
    const Needs needs{.reset_set = static_cast<std::uint16_t>(1 + random() % 6),
                      .enable_set = static_cast<std::uint16_t>(1 + random() % 3),
                      .polarities = 1};
    const int cell = add_cell(design, {Kind::kRegister, needs, {}});
    if (cell != 0) connect(design, random() % cell, cell);
  }
  const std::vector<Site> sites = anneal(design, small_die(), 1).sites;
  int neighbours = 0;
  for (size_t one = 0; one < sites.size(); ++one) {
    for (size_t other = 0; other < one; ++other) {
      if (sites[one].x != sites[other].x || sites[one].y != sites[other].y) continue;
      ++neighbours;
      CHECK(sites[one].lane != sites[other].lane);
      CHECK(design.cells[one].needs.reset_set == design.cells[other].needs.reset_set);
      if (sites[one].lane / 2 != sites[other].lane / 2) continue;
      CHECK(design.cells[one].needs.enable_set == design.cells[other].needs.enable_set);
    }
  }
  CHECK(neighbours > 20);
}

TEST_CASE("a design that does not fit is refused, and the scarce cell is named") {
  Design design;
  for (int count = 0; count < 57; ++count) add_cell(design, {Kind::kBlockRam, {}, {}});
  CHECK_THROWS_WITH(anneal(design, small_die(), 1),
                    "weft: the design needs more block RAMs than the FPGA has");
}

// What stays of a LUT's table when the router exchanges inputs as it may: any two in plain logic,
// A with B and C with D in a carry chain, and none in LUT RAM.
std::string essence(const std::string& table, const std::string& mode) {
  if (mode == "DPRAM") return table;
  if (mode != "CCU2") return std::to_string(std::ranges::count(table, '1'));
  constexpr std::array<std::array<int, 4>, 2> kOrders{{{0, 1, 2, 3}, {0, 2, 1, 3}}};
  std::set<std::string> tables;
  for (const auto& low : kOrders) {
    for (const auto& high : kOrders) {
      std::string exchanged;
      for (int row = 0; row < 16; ++row) exchanged += table.at(4 * high[row / 4] + low[row % 4]);
      tables.insert(exchanged);
    }
  }
  return *tables.begin();
}

// How often a routed design has each setting, of those that do not depend on where its cells are.
std::map<std::string, int> settings_of(const std::string& configuration) {
  static const std::regex kSetting(R"((?:enum|word): (\S+) (\S+))");
  static const std::regex kOfLut(R"((SLICE.)\.K.\.INIT)");
  static const std::regex kOfCell(R"((?:SLICE.\.REG.|EBR.|MULT18_.|PIO.)(\..*))");
  std::map<std::string, int> counts;
  std::map<std::string, std::string> tile;
  std::istringstream lines(configuration + "\n");
  for (std::string line; std::getline(lines, line);) {
    std::smatch match;
    if (std::regex_match(line, match, kSetting)) tile[match[1]] = match[2];
    if (!line.empty()) continue;
    for (const auto& [name, value] : tile) {
      if (std::regex_match(name, match, kOfLut)) {
        const std::string& mode = tile.at(match.str(1) + ".MODE");
        ++counts[fmt::format("{} {}", mode, essence(value, mode))];
      } else if (std::regex_match(name, match, kOfCell)) {
        ++counts[fmt::format("{} {}", match.str(1), value)];
      } else if (name.starts_with("CIB.")) {
        ++counts["tied input"];  // The level that is written depends on the site's wire.
      }
    }
    tile.clear();
  }
  return counts;
}

TEST_CASE("nextpnr routes what Weft has placed, and sets its cells as it would its own") {
  const Workspace workspace;
  synthesis::Workshop workshop(workspace.path("work"));
  const auto nextpnr = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(),
                     {"--25k", "--package", "CABGA381", "--lpf", "pins.lpf", "-q"});
    workshop.run_or_fail(synthesis::Tool::kNextpnr, arguments);
  };
  for (const std::string name : {"every_cell.v", "pins.lpf"}) {
    workshop.put(name, support::read_file(source_dir() / "tests/placement" / name));
  }
  workshop.run_yosys("read_verilog every_cell.v; synth_ecp5 -nowidelut -json netlist.json");
  nextpnr({"--json", "netlist.json", "--textcfg", "own.config"});
  nextpnr(
      {"--json", "netlist.json", "--pack-only", "--write", "packed.json", "--sdf", "packed.sdf"});

  std::string packed = workshop.get("packed.json");
  PackedNetlist netlist(packed, workshop.get("packed.sdf"));
  CHECK(netlist.has_one_clock());
  std::set<Kind> kinds;
  for (const Cell& cell : netlist.design().cells) kinds.insert(cell.kind);
  CHECK(kinds.size() == 6);

  const Placement placement = anneal(netlist.design(), netlist.die(), 1);
  CHECK(placement.picoseconds > 5830);  // A block RAM takes that to read.
  CHECK(placement.picoseconds < 10000);
  workshop.put("placed.json", netlist.placed(placement.sites));
  nextpnr({"--json", "placed.json", "--no-pack", "--placer", "static", "--textcfg", "weft.config"});
  const std::map<std::string, int> settings = settings_of(workshop.get("own.config"));
  for (const char* start : {"CCU2", "DPRAM", "LOGIC", "tied input", ".SD", ".MODE DP16KD"}) {
    CAPTURE(start);
    CHECK(
        std::ranges::any_of(settings, [&](auto& entry) { return entry.first.starts_with(start); }));
  }
  std::map<std::string, int> differences = settings_of(workshop.get("weft.config"));
  for (const auto& [setting, count] : settings) differences[setting] -= count;
  for (const auto& [setting, difference] : differences) {
    INFO(setting);
    CHECK(difference == 0);
  }

  const std::string rising = R"("CLKMUX": "CLK")";
  packed.replace(packed.find(rising), rising.size(), R"("CLKMUX": "INV")");
  CHECK(!PackedNetlist(packed, "").has_one_clock());
}

}  // namespace
}  // namespace weft::test
