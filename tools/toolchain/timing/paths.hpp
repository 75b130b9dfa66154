// The shortest and the longest way through a graph whose loops have bounds.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace weft::toolchain {

// In cycles. A problem travels with the paths that have it, so one that leads elsewhere does no
// harm.
struct Duration {
  int64_t best = 0;
  int64_t worst = 0;
  std::string problem{};
  bool may_pause = false;
};

Duration operator+(const Duration& first, const Duration& second);
// Of a choice between the two.
Duration either(const std::optional<Duration>& first, const Duration& second);

// How often an instruction runs each time that its innermost loop is entered.
struct Repeats {
  int64_t least = 0;
  int64_t most = 0;
};

using Successors = std::function<std::vector<uint32_t>(uint32_t node)>;

// The nodes that `roots` lead to. Each comes before its successors, except along a loop's way back.
std::vector<uint32_t> reverse_postorder(const std::vector<uint32_t>& roots,
                                        const Successors& successors);

struct PathGraph {
  struct Edge {
    uint32_t to;
    Duration cost;
  };

  // A path takes at most `most` steps without a reset between them.
  struct Counter {
    std::set<uint32_t> resets;
    std::set<uint32_t> steps;
    int64_t most = 0;
  };

  // An edge to anything that is not a key here leaves the graph.
  std::map<uint32_t, std::vector<Edge>> edges{};
  std::map<uint32_t, Repeats> bounds{};
  std::map<std::string, Counter> counters{};  // for loops that have no node in `bounds`
  // Of a loop's nodes, the one of least rank is its head.
  std::function<size_t(uint32_t node)> rank{};
  // Words the problem of a loop that lacks its one bound.
  std::function<std::string(uint32_t head, size_t bounds)> loop_problem{};
};

using Arrivals = std::map<uint32_t, Duration>;

// Adds one more way to get to the node.
void arrive(Arrivals& arrivals, uint32_t node, const Duration& time);

// The time from `start` to each place at which the graph can be left.
Arrivals find_exits(const PathGraph& graph, uint32_t start);

}  // namespace weft::toolchain
