#include "tools/system/routes.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace weft::system {
namespace {

// A breadth-first search from all of `roots` at once, over the edges that `allowed` accepts.
struct Search {
  template <typename Allowed>
  Search(const Graph& graph, std::vector<unsigned> roots, Allowed allowed)
      : order(std::move(roots)), parent(graph.size()) {
    for (const unsigned root : order) parent[root] = root;
    for (std::size_t i = 0; i < order.size(); ++i) {
      const unsigned node = order[i];
      for (const unsigned neighbour : graph[node]) {
        if (parent[neighbour] || !allowed(node, neighbour)) continue;
        parent[neighbour] = node;
        order.push_back(neighbour);
      }
    }
  }
  Search(const Graph& graph, unsigned root)
      : Search(graph, {root}, [](unsigned, unsigned) { return true; }) {}

  unsigned parent_of(unsigned node) const { return parent[node].value_or(node); }

  std::vector<unsigned> order;
  std::vector<std::optional<unsigned>> parent;
};

Graph spanning_tree(const Graph& graph) {
  const Search search(graph, 0);
  Graph tree(graph.size());
  for (unsigned node = 1; node < graph.size(); ++node) {
    tree[node].push_back(search.parent_of(node));
    tree[search.parent_of(node)].push_back(node);
  }
  return tree;
}

// Numbers the part of a forest that holds `root`, by cutting the edge that halves it best and
// giving the far half one more bit. Nodes that share a prefix are thus connected. Returns the bits
// used.
unsigned number_by_halves(Graph& forest, unsigned root, std::vector<std::uint32_t>& numbers) {
  const Search part(forest, root);
  const int total = static_cast<int>(part.order.size());
  if (total == 1) return 0;

  std::vector<int> below(forest.size(), 1);
  unsigned far_root = part.order.back();
  for (auto node = part.order.rbegin(); *node != root; ++node) {
    below[part.parent_of(*node)] += below[*node];
    if (std::abs(2 * below[*node] - total) < std::abs(2 * below[far_root] - total))
      far_root = *node;
  }
  std::erase(forest[far_root], part.parent_of(far_root));
  std::erase(forest[part.parent_of(far_root)], far_root);

  const std::vector<unsigned> far_half = Search(forest, far_root).order;
  const unsigned near_bits = number_by_halves(forest, root, numbers);
  const unsigned bit = std::max(near_bits, number_by_halves(forest, far_root, numbers));
  for (const unsigned node : far_half) numbers[node] |= 1U << std::min(bit, kAddressBits - 1);
  return bit + 1;
}

std::optional<Routes> safe_routes(const Graph& graph, const std::vector<std::uint32_t>& numbers,
                                  unsigned processor_bits) {
  std::vector<std::uint16_t> ids;
  for (const std::uint32_t number : numbers) {
    if (number << processor_bits >= WEFT_HOST_CORE_ID) return std::nullopt;
    ids.push_back(number << processor_bits);
  }
  Routes routes = shortest_routes(graph, ids);
  add_host_routes(routes);
  if (find_route_problem(routes)) return std::nullopt;
  return routes;
}

}  // namespace

unsigned routing_bit(std::uint16_t node_id, std::uint16_t destination) {
  return std::bit_width(static_cast<unsigned>(node_id ^ destination)) - 1;
}

std::optional<std::uint16_t> find_host_id(const std::vector<std::uint16_t>& ids,
                                          unsigned processor_bits) {
  for (unsigned bit = kAddressBits; bit-- > processor_bits;) {
    const unsigned prefix = ids[0] >> bit ^ 1U;
    if (std::ranges::none_of(ids, [&](unsigned id) { return id >> bit == prefix; }))
      return prefix << bit;
  }
  return std::nullopt;
}

std::optional<unsigned> Routes::next(unsigned node, std::uint16_t destination) const {
  if (ids[node] == destination) return std::nullopt;
  return hops[node][routing_bit(ids[node], destination)];
}

Routes shortest_routes(const Graph& graph, const std::vector<std::uint16_t>& ids) {
  Routes routes{ids, std::vector<NextHops>(graph.size())};
  for (unsigned bit = 0; bit < kAddressBits; ++bit) {
    for (const unsigned side : {0U, 1U}) {
      std::vector<unsigned> targets;
      for (unsigned node = 0; node < graph.size(); ++node) {
        if ((ids[node] >> bit & 1U) == side) targets.push_back(node);
      }
      // A packet that left the nodes which agree in the higher bits would be sent back.
      const Search search(graph, targets, [&](unsigned from, unsigned to) {
        return (ids[from] ^ ids[to]) >> (bit + 1) == 0;
      });
      for (std::size_t i = targets.size(); i < search.order.size(); ++i) {
        routes.hops[search.order[i]][bit] = search.parent[search.order[i]];
      }
    }
  }
  return routes;
}

void add_host_routes(Routes& routes) {
  for (unsigned node = 1; node < routes.ids.size(); ++node) {
    std::optional<unsigned>& hop = routes.hops[node][routing_bit(routes.ids[node], routes.host_id)];
    if (!hop) hop = routes.next(node, routes.ids[0]);
  }
}

std::optional<Routes> plan_routes(const Graph& graph, unsigned processor_bits) {
  std::vector<std::uint32_t> numbers(graph.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  if (auto routes = safe_routes(graph, numbers, processor_bits)) return routes;

  const Graph tree = spanning_tree(graph);
  Graph forest = tree;
  numbers.assign(graph.size(), 0);
  number_by_halves(forest, 0, numbers);
  if (auto routes = safe_routes(graph, numbers, processor_bits)) return routes;
  // A tree has no circle to wait in.
  return safe_routes(tree, numbers, processor_bits);
}

std::optional<unsigned> find_detached_node(const Graph& graph) {
  const Search search(graph, 0);
  for (unsigned node = 0; node < graph.size(); ++node) {
    if (!search.parent[node]) return node;
  }
  return std::nullopt;
}

}  // namespace weft::system
