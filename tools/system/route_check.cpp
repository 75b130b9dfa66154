// Proves routing tables safe: every packet arrives, and the graph of which link waits for which has
// no cycle (Dally and Seitz's condition for wormhole routing).
#include <fmt/format.h>
#include <weft/arch.h>

#include <algorithm>
#include <bit>
#include <map>

#include "tools/system/routes.hpp"

namespace weft::system {
namespace {

class RouteCheck {
 public:
  explicit RouteCheck(const Routes& routes) : routes_(routes), hops_from_(routes.ids.size()) {}

  std::optional<RouteProblem> run() {
    for (unsigned node = 0; node < routes_.ids.size(); ++node) {
      if (auto problem = follow_all(node, routes_.ids[node])) return problem;
    }
    if (auto problem = follow_all(0, routes_.host_id)) return problem;
    return find_circle();
  }

 private:
  enum class Mark : std::uint8_t { kNew, kOnPath, kDone };

  struct Hop {
    unsigned from;
    unsigned to;
    std::map<unsigned, std::uint16_t> waits_for;  // a later hop, and an address that takes both
  };

  unsigned hop_index(unsigned from, unsigned to) {
    for (const unsigned index : hops_from_[from]) {
      if (hops_[index].to == to) return index;
    }
    hops_from_[from].push_back(hops_.size());
    hops_.push_back({from, to, {}});
    return hops_from_[from].back();
  }

  std::string name(std::uint16_t address) const {
    const auto found = std::find(routes_.ids.begin(), routes_.ids.end(), address);
    if (found == routes_.ids.end()) return "the host";
    return fmt::format("node {}", found - routes_.ids.begin());
  }

  // Follows a packet for `address` from every node until it joins a path known to reach `target`.
  std::optional<RouteProblem> follow_all(unsigned target, std::uint16_t address) {
    std::vector<Mark> marks(routes_.ids.size());
    marks[target] = Mark::kDone;
    std::vector<unsigned> path;
    for (unsigned source = 0; source < marks.size(); ++source) {
      const auto unreachable = [&](unsigned node, const std::string& cause) {
        return RouteProblem{
            node, fmt::format("{} is unreachable from node {}: {}", name(address), source, cause)};
      };
      path.assign(1, source);
      for (unsigned node = source; marks[node] != Mark::kDone; node = path.back()) {
        if (marks[node] == Mark::kOnPath) {
          return unreachable(node, fmt::format("packets go round {}", fmt::join(path, " -> ")));
        }
        marks[node] = Mark::kOnPath;
        const std::optional<unsigned> next = routes_.next(node, address);
        if (!next) {
          const unsigned bit = std::bit_width(unsigned{routes_.ids[node]} ^ address) - 1;
          return unreachable(node, fmt::format("node {} has no route for bit {}", node, bit));
        }
        path.push_back(*next);
        if (*next != target) note_wait(node, *next, address);
      }
      for (const unsigned node : path) marks[node] = Mark::kDone;
    }
    return std::nullopt;
  }

  void note_wait(unsigned from, unsigned via, std::uint16_t address) {
    const std::optional<unsigned> to = routes_.next(via, address);
    if (!to) return;
    const unsigned later = hop_index(via, *to);
    const unsigned earlier = hop_index(from, via);
    hops_[earlier].waits_for.try_emplace(later, address);
  }

  std::optional<RouteProblem> find_circle() const {
    std::vector<Mark> marks(hops_.size());
    std::vector<unsigned> path;
    for (unsigned start = 0; start < hops_.size(); ++start) {
      if (marks[start] == Mark::kNew) path.push_back(start);
      while (!path.empty()) {
        marks[path.back()] = Mark::kOnPath;
        const auto& later = hops_[path.back()].waits_for;
        const auto open = std::find_if(later.begin(), later.end(), [&](const auto& wait) {
          return marks[wait.first] != Mark::kDone;
        });
        if (open == later.end()) {
          marks[path.back()] = Mark::kDone;
          path.pop_back();
        } else if (marks[open->first] == Mark::kOnPath) {
          return describe_circle({std::find(path.begin(), path.end(), open->first), path.end()});
        } else {
          path.push_back(open->first);
        }
      }
    }
    return std::nullopt;
  }

  RouteProblem describe_circle(const std::vector<unsigned>& circle) const {
    const unsigned first = hops_[circle.front()].from;
    std::string nodes = std::to_string(first);
    std::string waits;
    for (std::size_t i = 0; i < circle.size(); ++i) {
      const Hop& held = hops_[circle[i]];
      const unsigned wanted = circle[(i + 1) % circle.size()];
      nodes += fmt::format(" -> {}", held.to);
      waits += fmt::format("\n  a packet for {} holds {} -> {} and waits for {} -> {}",
                           name(held.waits_for.at(wanted)), held.from, held.to, held.to,
                           hops_[wanted].to);
    }
    return {first, fmt::format("the routes can deadlock round the cycle {}{}", nodes, waits)};
  }

  const Routes& routes_;
  std::vector<Hop> hops_;
  std::vector<std::vector<unsigned>> hops_from_;
};

}  // namespace

std::optional<RouteProblem> find_route_problem(const Routes& routes) {
  return RouteCheck(routes).run();
}

}  // namespace weft::system
