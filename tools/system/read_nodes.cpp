#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <random>

#include "tools/support/error.hpp"
#include "tools/system/parameters.hpp"
#include "tools/system/pins.hpp"
#include "tools/system/reader.hpp"

namespace weft::system {
namespace {

std::vector<std::string_view> node_keys(std::vector<std::string_view> keys) {
  keys.insert(keys.end(), {"board", "mhz", "spread_ppm", "cores", "ram_kb", "program",
                           "wait_for_boot", "plain_ports"});
  for (const CountKey& count : kCountKeys) keys.push_back(count.key);
  for (const UnitKey& unit : kUnitKeys) keys.push_back(unit.key);
  return keys;
}

// One value serves every core; a list has one for each.
template <typename T>
std::vector<T> for_each_core(const Table& table, std::string_view key, std::vector<T> values,
                             unsigned cores, const T& fallback) {
  if (!table.has_list(key)) return std::vector<T>(cores, values.empty() ? fallback : values[0]);
  if (values.size() != cores) {
    table.fail(key, fmt::format("'{}' lists {}, but 'cores' is {}", key, values.size(), cores));
  }
  return values;
}

void require_power_of_two(const Table& table, std::string_view key, std::uint64_t value) {
  if (std::has_single_bit(value)) return;
  table.fail(key, fmt::format("'{}' is {}, but must be a power of two", key, value));
}

uint32_t read_plain_ports(const Table& table, const Hardware& hardware) {
  const std::vector<std::string> names = table.texts("plain_ports");
  if (names == std::vector<std::string>{"all"}) return UINT32_MAX;
  uint32_t ports = 0;
  for (const std::string& name : names) {
    try {
      ports |= 1U << port_index(name, hardware);
    } catch (const support::Error& error) {
      table.fail("plain_ports", error.what());
    }
  }
  return ports;
}

// Such a node is the whole system, and its core has one way out.
void require_no_need_of_switch(const Table& table, std::size_t nodes) {
  if (nodes != 1) table.fail("switch", "a node with no switch must be the system's only node");
  for (const auto& [key, only] : {std::pair{"cores", 1},
                                  {"links", 0},
                                  {"parallel_ports", 1},
                                  {"processor_links", 1},
                                  {"id", 0}}) {
    if (table.integer(key, 0, INT32_MAX, only) == only) continue;
    table.fail(key, fmt::format("'{}' must be {} on a node with no switch", key, only));
  }
}

Hardware read_hardware(const Table& table) {
  Hardware hardware;
  for (const UnitKey& unit : kUnitKeys) {
    hardware.*unit.field = table.boolean(unit.key, hardware.*unit.field);
  }
  if (!hardware.has_switch) {
    hardware.links = 0;
    hardware.processor_links = 1;
  }
  for (const CountKey& count : kCountKeys) {
    hardware.*count.field = table.integer(count.key, count.low, count.high, hardware.*count.field);
  }
  require_power_of_two(table, "rx_depth", hardware.rx_depth);
  require_power_of_two(table, "rx_timeout", hardware.rx_timeout);
  hardware.plain_ports = read_plain_ports(table, hardware);

  constexpr std::int64_t kMaxRamKb = WEFT_MAX_RAM_BYTES / 1024;
  const unsigned cores = table.integer("cores", 1, kMaxCores, 1);
  hardware.ram_bytes.clear();
  for (const std::int64_t kb :
       for_each_core(table, "ram_kb", table.integers("ram_kb", 4, kMaxRamKb), cores, kMaxRamKb)) {
    require_power_of_two(table, "ram_kb", kb);
    hardware.ram_bytes.push_back(kb * 1024);
  }
  return hardware;
}

// Node 0 keeps its nominal clock. Every other one gets its own phase and, with a spread, its own
// period, the same in every run.
void set_clock(Node& node, const Table& table, unsigned index) {
  node.period = std::llround(1e6 / table.number("mhz", 1, 1000, 100));
  const Picoseconds spread = node.period * table.integer("spread_ppm", 0, 100'000, 0) / 1'000'000;
  if (index == 0) return;
  std::mt19937 random(index);
  if (spread != 0) node.period += 1 + random() % spread;
  node.phase = random() % node.period;
}

std::vector<Table> grid_tables(const Draft& draft, const Table& defaults) {
  std::uint64_t count = 1;
  for (const unsigned size : draft.system.grid)
    count = std::min<std::uint64_t>(count * size, 1U << 31U);
  if (count > kMaxNodes) {
    draft.root.fail("grid", fmt::format("the grid has more than {} nodes", kMaxNodes));
  }
  std::vector<Table> tables(count, defaults);
  for (const Table& table : draft.root.tables("node")) {
    table.allow_only(node_keys({"index", "id", "routes"}));
    const auto index = table.integer("index", 0, static_cast<std::int64_t>(count) - 1);
    if (tables[index].has("index"))
      table.fail("index", fmt::format("node {} is given twice", index));
    tables[index] = table.over(defaults);
  }
  return tables;
}

std::vector<Table> listed_tables(const Table& root, const Table& defaults) {
  std::vector<Table> tables = root.tables("node");
  if (tables.empty()) root.fail("node", "the system has no node: add [[node]] or 'grid'");
  if (tables.size() > kMaxNodes) {
    tables[kMaxNodes].fail("", fmt::format("the system has more than {} nodes", kMaxNodes));
  }
  for (Table& table : tables) {
    table.allow_only(node_keys({"id", "routes"}));
    table = table.over(defaults);
  }
  return tables;
}

}  // namespace

void read_nodes(Draft& draft) {
  const Table defaults = draft.root.table("defaults").table("node");
  defaults.allow_only(node_keys({}));
  draft.node_tables = draft.system.grid.empty() ? listed_tables(draft.root, defaults)
                                                : grid_tables(draft, defaults);

  for (Table& table : draft.node_tables) {
    if (table.has("board")) table = node_on_board(table);
    Node node;
    node.hardware = read_hardware(table);
    if (!node.hardware.has_switch) require_no_need_of_switch(table, draft.node_tables.size());
    set_clock(node, table, draft.system.nodes.size());
    node.programs = for_each_core(table, "program", table.paths("program"), node.hardware.cores(),
                                  std::filesystem::path());
    node.straps.boot_from_link = table.boolean("wait_for_boot", false);
    node.loaded = !node.straps.boot_from_link;
    draft.system.nodes.push_back(std::move(node));
  }
}

}  // namespace weft::system
