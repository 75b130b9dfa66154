// Routing tables on a graph of nodes: making them, and proving them safe.
#pragma once

#include <weft/arch.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace weft::system {

// The neighbours of each node, in rising order.
using Graph = std::vector<std::vector<unsigned>>;

inline constexpr unsigned kAddressBits = 16;

// The bit by which a node routes a packet for another core ID: the highest in which they differ.
unsigned routing_bit(std::uint16_t node_id, std::uint16_t destination);

// The host's core ID, where the nodes have these. It takes the highest bit by which node 0 routes
// to no node, and so is 0x8000 unless a node is numbered from there up. None if every bit is taken.
std::optional<std::uint16_t> find_host_id(const std::vector<std::uint16_t>& ids,
                                          unsigned processor_bits);

// The neighbour that takes a packet, by the highest bit in which its address differs from the
// node's.
using NextHops = std::array<std::optional<unsigned>, kAddressBits>;

struct Routes {
  std::vector<std::uint16_t> ids;
  std::vector<NextHops> hops;
  std::uint16_t host_id = WEFT_HOST_CORE_ID;

  std::optional<unsigned> next(unsigned node, std::uint16_t destination) const;
};

// Tables that take a packet the shortest way to the nearest node that agrees with its address in
// one more bit. On a line, mesh or cube that is dimension order. They lack the route to the host.
Routes shortest_routes(const Graph& graph, const std::vector<std::uint16_t>& ids);

// Where a node has no route to the host, gives it its route to node 0.
void add_host_routes(Routes& routes);

// Identifiers and safe tables for any connected graph; none if they need more than 15 bits. The low
// `processor_bits` of each identifier are zero.
std::optional<Routes> plan_routes(const Graph& graph, unsigned processor_bits);

// A node that no path joins to node 0.
std::optional<unsigned> find_detached_node(const Graph& graph);

struct RouteProblem {
  unsigned node = 0;  // whose table to look at first
  std::string text;
};

// Finds a node or the host that cannot be reached, or links that can wait for each other in a
// circle.
std::optional<RouteProblem> find_route_problem(const Routes& routes);

}  // namespace weft::system
