#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tools/system/reader.hpp"

namespace weft::system {
namespace {

constexpr std::uint32_t kEnabled = 1U << WEFT_XLINK_ENABLE;
constexpr std::int64_t kMaxGap = (1 << (WEFT_XLINK_SYMBOL_GAP - WEFT_XLINK_TOKEN_GAP)) - 1;

std::vector<std::string_view> link_keys(std::vector<std::string_view> keys) {
  keys.insert(keys.end(), {"code", "count", "network", "delay_ns", "skew_ns", "jitter_ns",
                           "symbol_gap", "token_gap", "compat", "enabled", "routed"});
  return keys;
}

std::optional<link::Code> read_code(const Table& table) {
  const std::string name = lower_case(table.text("code", "5w"));
  if (name == "parallel") return std::nullopt;
  if (const auto code = link::parse_code(name)) return code;
  table.fail("code", fmt::format("unknown code '{}'; the codes are 2w, 2w-patent, 3w, 5w, "
                                 "5w-patent and parallel",
                                 name));
}

Picoseconds read_time(const Table& table, std::string_view key) {
  return std::llround(table.number(key, 0, 1e6, 0) * 1000);
}

void add_links(Draft& draft, const Table& table, unsigned first, unsigned second) {
  Link link;
  link.ends = {Port{first, 0}, Port{second, 0}};
  link.code = read_code(table);
  link.network = table.integer("network", 0, 3, 0);
  link.delay = read_time(table, "delay_ns");
  link.skew = read_time(table, "skew_ns");
  link.jitter = read_time(table, "jitter_ns");
  for (auto count = table.integer("count", 1, kMaxSystemLinks, 1); count > 0; --count) {
    draft.system.links.push_back(link);
    draft.link_tables.push_back(table);
  }
}

void add_grid_links(Draft& draft, const Table& defaults) {
  unsigned stride = 1;
  for (const unsigned size : draft.system.grid) {
    for (unsigned node = 0; node < draft.system.nodes.size(); ++node) {
      if (node / stride % size + 1 < size) add_links(draft, defaults, node, node + stride);
    }
    stride *= size;
  }
}

void add_listed_links(Draft& draft, const Table& defaults) {
  const auto last_node = static_cast<std::int64_t>(draft.system.nodes.size()) - 1;
  for (const Table& table : draft.root.tables("link")) {
    table.allow_only(link_keys({"nodes"}));
    const std::vector<std::int64_t> nodes = table.integers("nodes", 0, last_node);
    if (nodes.size() != 2 || nodes[0] == nodes[1]) {
      table.fail("nodes", "a link needs two different nodes, as in nodes = [0, 1]");
    }
    add_links(draft, table.over(defaults), nodes[0], nodes[1]);
  }
}

// A count that the file leaves out grows to what the links need.
void provide(const Table& table, unsigned node, std::string_view key, unsigned& have,
             unsigned need) {
  if (need > have && table.has(key)) {
    table.fail(key, fmt::format("'{}' is {}, but node {} needs {}", key, have, node, need));
  }
  have = std::max(have, need);
}

// Each node's links are numbered in the order in which they appear. The host comes first.
void number_ports(Draft& draft) {
  System& system = draft.system;
  std::vector<unsigned> nrz(system.nodes.size());
  std::vector<unsigned> parallel(system.nodes.size());
  parallel[0] = 1;
  for (Link& link : system.links) {
    for (Port& end : link.ends) end.link = (link.code ? nrz : parallel)[end.node]++;
  }
  for (unsigned node = 0; node < system.nodes.size(); ++node) {
    Hardware& hardware = system.nodes[node].hardware;
    const Table& table = draft.node_tables[node];
    provide(table, node, "links", hardware.links, nrz[node]);
    provide(table, node, "parallel_ports", hardware.parallel_ports, parallel[node]);
    if (hardware.system_links() > kMaxSystemLinks) {
      table.fail("links",
                 fmt::format("node {} has {} links and {} parallel ports, but a node has "
                             "at most {} together",
                             node, hardware.links, hardware.parallel_ports, kMaxSystemLinks));
    }
    system.nodes[node].straps.links.resize(hardware.system_links());
  }
  for (Link& link : system.links) {
    for (Port& end : link.ends) end.link += link.code ? 0 : system.nodes[end.node].hardware.links;
  }
}

// The fewest of the sender's clocks from one symbol to the next: two of the receiver's, plus what
// the cable can take away. One clock separates two symbols and the other is margin, of which a
// little is given up so that nominally equal clocks both send at full speed.
std::int64_t safe_spacing(const Link& link, const Node& sender, const Node& receiver) {
  const Picoseconds needed = 2 * receiver.period * 98 / 100 + link.skew + link.jitter;
  return static_cast<std::int64_t>((needed + sender.period - 1) / sender.period);
}

std::int64_t read_gap(const Table& table, std::string_view key, unsigned side, unsigned node,
                      std::int64_t fastest) {
  const std::vector<std::int64_t> given = table.integers(key, 0, kMaxGap);
  if (given.size() > 2) table.fail(key, fmt::format("'{}' takes one value, or one an end", key));
  const std::int64_t gap =
      given.empty() ? std::min(fastest, kMaxGap) : (side == 0 ? given.front() : given.back());
  if (gap < fastest) {
    table.fail(key, fmt::format("'{}' is {}, but node {} needs at least {} for the far end's clock "
                                "and the cable's skew and jitter",
                                key, gap, node, fastest));
  }
  return gap;
}

void check_timeouts(const Table& table, const Link& link, const Node& sender, const Node& receiver,
                    Picoseconds token_time) {
  const Picoseconds near = sender.hardware.rx_timeout * sender.period;
  const Picoseconds far = receiver.hardware.rx_timeout * receiver.period;
  if (std::min(near, far) <= token_time + link.delay) {
    table.fail("", fmt::format("a token and the cable take {} ns, but the shorter 'rx_timeout' of "
                               "the two ends is {} ns",
                               (token_time + link.delay) / 1000, std::min(near, far) / 1000));
  }
  // Periods are rounded to picoseconds, which must not refuse a ratio of exactly three.
  if (near > 3 * (far + receiver.hardware.rx_timeout)) {
    table.fail("", fmt::format("'rx_timeout' is {} ns at one end and {} ns at the other; they may "
                               "differ by three times at most",
                               near / 1000, far / 1000));
  }
}

void strap_end(System& system, const Link& link, const Table& table, unsigned side) {
  const Port port = link.ends[side];
  Node& node = system.nodes[port.node];
  const Node& far = system.nodes[link.ends[1 - side].node];
  Straps::Link& straps = node.straps.links[port.link];
  straps.slink = link.network << WEFT_SLINK_NETWORK;
  straps.xlink = table.boolean("enabled", true) ? kEnabled : 0;
  if (!link.code) {
    if (node.period == far.period) return;
    table.fail("code", "a parallel link needs the same clock at both ends");
  }

  const std::int64_t spacing = safe_spacing(link, node, far);
  const auto symbol_gap = read_gap(table, "symbol_gap", side, port.node, spacing - 1);
  const auto token_gap =
      read_gap(table, "token_gap", side, port.node, std::max<std::int64_t>(spacing - 2, 0));
  const unsigned clocks = link::token_clocks(*link.code, symbol_gap, token_gap);
  check_timeouts(table, link, node, far, clocks * node.period);
  straps.slink |= unsigned{table.boolean("compat", false)} << WEFT_SLINK_COMPAT;
  straps.xlink |= link::xlink_bits(*link.code) | symbol_gap << WEFT_XLINK_SYMBOL_GAP |
                  token_gap << WEFT_XLINK_TOKEN_GAP;
}

// Nodes that a parallel link joins are on one clock, so they share its phase too.
void align_clocks(System& system) {
  for (bool changed = true; changed;) {
    changed = false;
    for (const Link& link : system.links) {
      Picoseconds& first = system.nodes[link.ends[0].node].phase;
      Picoseconds& second = system.nodes[link.ends[1].node].phase;
      if (link.code || first == second) continue;
      first = second = std::min(first, second);
      changed = true;
    }
  }
}

}  // namespace

void read_links(Draft& draft) {
  const Table defaults = draft.root.table("defaults").table("link");
  defaults.allow_only(link_keys({}));
  add_grid_links(draft, defaults);
  add_listed_links(draft, defaults);
  number_ports(draft);

  System& system = draft.system;
  system.nodes[0].straps.links[system.host().link].xlink = kEnabled;
  for (std::size_t i = 0; i < system.links.size(); ++i) {
    for (const unsigned side : {0U, 1U}) {
      strap_end(system, system.links[i], draft.link_tables[i], side);
    }
  }
  align_clocks(system);
}

}  // namespace weft::system
