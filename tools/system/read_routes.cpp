#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "tools/system/reader.hpp"
#include "tools/system/routes.hpp"

namespace weft::system {
namespace {

bool is_routed(const Draft& draft, std::size_t link) {
  return draft.link_tables[link].boolean("routed", true);
}

// Tables are made for network 0. Links of other networks follow them where they run alongside.
Graph network_graph(const Draft& draft) {
  Graph graph(draft.system.nodes.size());
  for (std::size_t i = 0; i < draft.system.links.size(); ++i) {
    const Link& link = draft.system.links[i];
    if (link.network != 0 || !is_routed(draft, i)) continue;
    if (!draft.link_tables[i].boolean("enabled", true)) continue;
    graph[link.ends[0].node].push_back(link.ends[1].node);
    graph[link.ends[1].node].push_back(link.ends[0].node);
  }
  for (std::vector<unsigned>& neighbours : graph) {
    std::sort(neighbours.begin(), neighbours.end());
    neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
  }
  return graph;
}

// One bit field for each axis, the first lowest.
std::uint32_t grid_number(const std::vector<unsigned>& grid, unsigned node) {
  std::uint32_t number = 0;
  unsigned shift = 0;
  for (const unsigned size : grid) {
    number |= node % size << shift;
    node /= size;
    shift += std::bit_width(size - 1);
  }
  return number;
}

std::vector<std::uint16_t> read_ids(const Draft& draft, unsigned processor_bits) {
  std::vector<std::uint16_t> ids;
  std::map<std::uint32_t, unsigned> owners;
  for (const Table& table : draft.node_tables) {
    const unsigned node = ids.size();
    const std::uint32_t number =
        draft.system.grid.empty() ? node : grid_number(draft.system.grid, node);
    const std::uint32_t id = table.integer("id", 0, UINT16_MAX, number << processor_bits);
    if (id >= WEFT_HOST_CORE_ID && !table.has("id"))
      draft.root.fail("grid", "the grid needs more than 15 address bits");
    if (id % (1U << processor_bits) != 0) {
      table.fail("id", fmt::format("'id' must be a multiple of {}, to leave addresses for cores",
                                   1U << processor_bits));
    }
    if (const auto [owner, is_new] = owners.emplace(id, node); !is_new) {
      table.fail("id", fmt::format("nodes {} and {} both have id {}", owner->second, node, id));
    }
    ids.push_back(id);
  }
  return ids;
}

NextHops read_hops(const Table& table, const Graph& graph, unsigned node, unsigned host_bit) {
  std::array<std::string, kAddressBits> keys;
  std::vector<std::string_view> allowed;
  for (unsigned bit = 0; bit < kAddressBits; ++bit) {
    keys[bit] = bit == host_bit ? "host" : fmt::format("bit{}", bit);
    if (bit != host_bit || node != 0) allowed.push_back(keys[bit]);
  }
  table.allow_only(allowed);

  NextHops hops;
  for (unsigned bit = 0; bit < kAddressBits; ++bit) {
    if (!table.has(keys[bit])) continue;
    const unsigned next = table.integer(keys[bit], 0, static_cast<std::int64_t>(graph.size()) - 1);
    if (!std::binary_search(graph[node].begin(), graph[node].end(), next)) {
      table.fail(keys[bit], fmt::format("node {} has no link to node {} on network 0", node, next));
    }
    hops[bit] = next;
  }
  return hops;
}

Routes choose_routes(const Draft& draft, const Graph& graph) {
  unsigned processor_bits = 0;
  for (const Node& node : draft.system.nodes) {
    processor_bits = std::max(processor_bits, node.hardware.processor_bits());
  }
  const std::vector<Table>& tables = draft.node_tables;
  const bool by_hand = std::any_of(tables.begin(), tables.end(), [](const Table& table) {
    return table.has("id") || table.has("routes");
  });
  if (!by_hand && draft.system.grid.empty()) {
    if (auto routes = plan_routes(graph, processor_bits)) return *routes;
    draft.root.fail("node",
                    "this topology needs more than 15 address bits; give each node an 'id'");
  }

  Routes routes = shortest_routes(graph, read_ids(draft, processor_bits));
  const auto host_id = find_host_id(routes.ids, processor_bits);
  if (!host_id) tables[0].fail("id", "these identifiers leave none for the host");
  routes.host_id = *host_id;
  for (unsigned node = 0; node < tables.size(); ++node) {
    if (!tables[node].has("routes")) continue;
    routes.hops[node] = read_hops(tables[node].table("routes"), graph, node,
                                  routing_bit(routes.ids[node], routes.host_id));
  }
  add_host_routes(routes);
  const std::optional<RouteProblem> problem = find_route_problem(routes);
  if (!problem) return routes;
  // Links added to a grid can spoil its dimension order.
  if (auto planned = by_hand ? std::nullopt : plan_routes(graph, processor_bits)) return *planned;
  tables[problem->node].fail("routes", problem->text);
}

// A node's directions are its neighbours in order, and then the host.
unsigned direction_to(const std::vector<unsigned>& neighbours, unsigned node) {
  const auto found = std::find(neighbours.begin(), neighbours.end(), node);
  return found == neighbours.end() ? kUnroutedLink : 1 + (found - neighbours.begin());
}

void strap_routes(Draft& draft, Graph graph, Routes routes) {
  System& system = draft.system;
  const unsigned host = graph.size();
  graph[0].push_back(host);
  routes.hops[0][routing_bit(routes.ids[0], routes.host_id)] = host;
  system.host_core_id = routes.host_id;
  const auto strap_direction = [&](Port port, unsigned neighbour) {
    system.nodes[port.node].straps.links[port.link].slink |=
        direction_to(graph[port.node], neighbour) << WEFT_SLINK_DIRECTION;
  };

  for (unsigned node = 0; node < system.nodes.size(); ++node) {
    if (graph[node].size() >= kNowhere) {
      draft.node_tables[node].fail(
          "", fmt::format("node {} has more than {} neighbours", node, kNowhere - 1));
    }
    Straps& straps = system.nodes[node].straps;
    straps.node_id = routes.ids[node];
    for (unsigned bit = 0; bit < kAddressBits; ++bit) {
      const std::optional<unsigned> next = routes.hops[node][bit];
      const std::uint64_t direction = next ? direction_to(graph[node], *next) : kNowhere;
      straps.directions |= direction << (4 * bit);
    }
  }
  strap_direction(system.host(), host);
  for (std::size_t i = 0; i < system.links.size(); ++i) {
    if (!is_routed(draft, i)) continue;
    const auto [first, second] = system.links[i].ends;
    strap_direction(first, second.node);
    strap_direction(second, first.node);
  }
}

}  // namespace

void read_routes(Draft& draft) {
  const Graph graph = network_graph(draft);
  if (const std::optional<unsigned> node = find_detached_node(graph)) {
    draft.node_tables[*node].fail(
        "",
        fmt::format("node {} is unreachable: no links on network 0 lead to it from node 0", *node));
  }
  strap_routes(draft, graph, choose_routes(draft, graph));
}

}  // namespace weft::system
