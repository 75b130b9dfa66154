#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/system/board.hpp"
#include "tools/system/reader.hpp"

namespace weft::system {
namespace {

constexpr std::int64_t kFormat = 1;
constexpr std::int64_t kMaxCycle = std::int64_t{1} << 40U;

std::string builtin_text(const std::string& name) {
  return support::read_text(support::install_prefix() / "share/weft/systems" / (name + ".toml"));
}

unsigned read_node_number(const System& system, const Table& table,
                          std::optional<std::int64_t> fallback) {
  return table.integer("node", 0, static_cast<std::int64_t>(system.nodes.size()) - 1, fallback);
}

Device read_device(const System& system, const Table& table) {
  const unsigned node = read_node_number(system, table, 0);
  const unsigned core = table.integer("core", 0, system.nodes[node].hardware.cores() - 1, 0);
  return {lower_case(table.text("kind")), node, core, table.without({"kind", "node", "core"})};
}

Fault read_fault(const System& system, const Table& table) {
  static const std::map<std::string, Fault::Kind> kKinds = {{"reset", Fault::Kind::kReset},
                                                            {"cut", Fault::Kind::kCut},
                                                            {"add-edge", Fault::Kind::kAddEdge},
                                                            {"drop-edge", Fault::Kind::kDropEdge}};
  table.allow_only({"kind", "node", "link", "at", "cycles", "wire"});
  const auto kind = kKinds.find(lower_case(table.text("kind")));
  if (kind == kKinds.end()) table.fail("kind", "a fault is reset, cut, add-edge or drop-edge");

  Fault fault;
  fault.kind = kind->second;
  fault.port.node = read_node_number(system, table, std::nullopt);
  fault.port.link = table.integer("link", 0, kMaxSystemLinks - 1, 0);
  fault.at = table.integer("at", 0, kMaxCycle);
  fault.cycles = table.integer("cycles", 1, kMaxCycle, 1);
  if (fault.kind == Fault::Kind::kReset) return fault;

  for (const Link& link : system.links) {
    if (!link.code || (link.ends[0] != fault.port && link.ends[1] != fault.port)) continue;
    fault.wire = table.integer("wire", 0, link::wire_count(*link.code) - 1, 0);
    return fault;
  }
  table.fail("link",
             fmt::format("link {} of node {} has no cable", fault.port.link, fault.port.node));
}

Table read_root(std::string_view text, const std::filesystem::path& file) {
  Table root = Table::parse(text, file);
  const std::int64_t format = root.integer("format", 1, INT32_MAX, kFormat);
  if (format != kFormat) {
    root.fail("format",
              fmt::format("this is format {}, but weft reads format {}", format, kFormat));
  }
  root.allow_only({"format", "grid", "defaults", "node", "link", "device", "fault", "board"});
  root.table("defaults").allow_only({"node", "link"});
  if (!root.has("format"))
    root.fail("", fmt::format("the file must start with format = {}", kFormat));
  return root;
}

void read_attachments(System& system, const Table& root) {
  for (const Table& table : root.tables("device"))
    system.devices.push_back(read_device(system, table));
  for (const Table& table : root.tables("fault"))
    system.faults.push_back(read_fault(system, table));
}

// `grid` stands in for the file's own, unless it is empty.
System build(std::string_view text, const std::filesystem::path& file, std::vector<unsigned> grid) {
  Draft draft;
  draft.root = read_root(text, file);
  const std::vector<std::int64_t> sizes = draft.root.integers("grid", 1, kMaxNodes);
  draft.system.grid =
      grid.empty() ? std::vector<unsigned>(sizes.begin(), sizes.end()) : std::move(grid);
  read_nodes(draft);
  read_links(draft);
  read_routes(draft);

  System& system = draft.system;
  system.name = file.stem().string();
  read_attachments(system, draft.root);
  read_board(draft);
  return std::move(system);
}

// The numbers in "4x3", or none if it is anything else.
std::vector<unsigned> parse_sizes(std::string_view text) {
  std::vector<unsigned> sizes;
  for (const char* next = text.begin();; ++next) {
    unsigned size = UINT32_MAX;  // stays so if the number is too large
    const char* end = std::from_chars(next, text.end(), size).ptr;
    if (end == next || (end != text.end() && *end != 'x')) return {};
    sizes.push_back(size);
    if (end == text.end()) return sizes;
    next = end;
  }
}

std::vector<unsigned> builtin_grid(std::string_view name) {
  const std::string_view shape = name.substr(0, name.find('-') + 1);
  std::vector<unsigned> grid = parse_sizes(name.substr(shape.size()));
  const bool is_cube = shape == "cube-" && grid.size() == 1;
  if (!is_cube && !(shape == "line-" && grid.size() == 1) &&
      !(shape == "mesh-" && grid.size() == 2)) {
    return {};
  }
  if (is_cube) {
    grid.assign(std::min(grid[0], 32U), 2);
    grid.push_back(1);  // so that cube-0 is a grid too
  }
  std::uint64_t nodes = 1;
  for (const unsigned size : grid) nodes *= size;
  if (nodes == 0 || nodes > kMaxNodes) {
    support::fail("system '{}': a system has from 1 to {} nodes", name, kMaxNodes);
  }
  return grid;
}

}  // namespace

std::string lower_case(std::string text) {
  for (char& letter : text)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

std::string upper_case(std::string text) {
  for (char& letter : text)
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return text;
}

System parse(std::string_view text, const std::filesystem::path& file) {
  return build(text, file, {});
}

void attach_from_file(System& system, const std::filesystem::path& file) {
  read_attachments(system, read_root(support::read_text(file, kMaxSystemFileBytes), file));
}

Source find_source(const std::string& name_or_file) {
  const std::string name = lower_case(name_or_file);
  if (std::vector<unsigned> grid = builtin_grid(name); !grid.empty()) {
    return {builtin_text("grid"), name, std::move(grid)};
  }
  if (name == "single" || name == "pair-2w" || name == "pair-5w") {
    return {builtin_text(name), name};
  }

  // A directory may well have a board's name, if `weft synth` wrote to it.
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(name_or_file, ignored)) {
    if (const auto file = builtin_board_file(name)) return find_source(*file);
  }
  if (!name.ends_with(".toml") && !std::filesystem::exists(name_or_file, ignored)) {
    support::fail(
        "unknown system '{}'; give single, pair-2w, pair-5w, line-N, mesh-WxH, cube-D, "
        "a board ({}) or a TOML file",
        name_or_file, fmt::join(builtin_boards(), ", "));
  }
  return {support::read_text(name_or_file, kMaxSystemFileBytes), name_or_file};
}

System load(const Source& source) { return build(source.text, source.file, source.grid); }

System load(const std::string& name_or_file) { return load(find_source(name_or_file)); }

}  // namespace weft::system
