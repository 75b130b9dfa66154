#include "tools/toolchain/timing/paths.hpp"

#include <algorithm>
#include <set>

#include "tools/support/error.hpp"

namespace weft::toolchain {
namespace {

constexpr int64_t kLongestTime = int64_t{1} << 60;
// Each level doubles the work.
constexpr unsigned kMaxLoopNesting = 12;

using Region = std::set<uint32_t>;

// For each node, the time to the nodes that come next.
using Rounds = std::map<uint32_t, Arrivals>;

Arrivals go_round(const Arrivals& starts, const Rounds& rounds) {
  Arrivals ends;
  for (const auto& [start, before] : starts) {
    for (const auto& [end, time] : rounds.at(start)) arrive(ends, end, before + time);
  }
  return ends;
}

// By squaring, as a loop may run billions of times.
Arrivals go_round(Arrivals starts, Rounds rounds, int64_t count) {
  for (; count > 0; count /= 2) {
    if (count % 2 != 0) starts = go_round(starts, rounds);
    Rounds twice;
    for (const auto& [start, ends] : rounds) twice[start] = go_round(ends, rounds);
    rounds = std::move(twice);
  }
  return starts;
}

// Moves those of the arrivals that are at the nodes.
void move_arrivals(Arrivals& from, const Region& nodes, Arrivals& to) {
  for (const uint32_t node : nodes) {
    if (const auto entry = from.extract(node)) arrive(to, node, entry.mapped());
  }
}

class PathFinder {
 public:
  explicit PathFinder(const PathGraph& graph) : graph_(graph) {}

  // Follows the paths from `starts` until they leave the region or come to `cut`.
  Arrivals leave(const Region& region, const Region& cut, Arrivals starts) {
    Arrivals exits;
    for (const Region& component : components(region, cut)) {
      Arrivals entries;
      for (const uint32_t node : component) entries.insert(starts.extract(node));
      if (entries.empty()) continue;
      const Arrivals left = is_loop(component, cut) ? leave_loop(component, std::move(entries))
                                                    : step_out(component, entries.begin()->second);
      for (const auto& [node, time] : left) {
        arrive(!cut.contains(node) && region.contains(node) ? starts : exits, node, time);
      }
    }
    return exits;
  }

 private:
  // The strongly connected components, each before those that it leads to (Kosaraju).
  std::vector<Region> components(const Region& region, const Region& cut) const {
    std::map<uint32_t, std::vector<uint32_t>> forward, backward;
    for (const uint32_t node : region) {
      for (const PathGraph::Edge& edge : graph_.edges.at(node)) {
        if (cut.contains(edge.to) || !region.contains(edge.to)) continue;
        forward[node].push_back(edge.to);
        backward[edge.to].push_back(node);
      }
    }
    std::vector<Region> result;
    Region placed;
    const auto unplaced_sources = [&](uint32_t node) {
      std::erase_if(backward[node], [&](uint32_t source) { return placed.contains(source); });
      return backward[node];
    };
    for (const uint32_t root : reverse_postorder({region.begin(), region.end()},
                                                 [&](uint32_t node) { return forward[node]; })) {
      if (placed.contains(root)) continue;
      const std::vector<uint32_t> members = reverse_postorder({root}, unplaced_sources);
      placed.insert(members.begin(), members.end());
      result.emplace_back(members.begin(), members.end());
    }
    return result;
  }

  bool is_loop(const Region& component, const Region& cut) const {
    const uint32_t first = *component.begin();
    const auto& edges = graph_.edges.at(first);
    return component.size() > 1 ||
           (!cut.contains(first) && std::any_of(edges.begin(), edges.end(), [&](const auto& edge) {
             return edge.to == first;
           }));
  }

  // Takes the edges out of the nodes, all of which are reached at `time`.
  Arrivals step_out(const Region& nodes, const Duration& time) const {
    Arrivals exits;
    for (const uint32_t node : nodes) {
      for (const PathGraph::Edge& edge : graph_.edges.at(node)) {
        arrive(exits, edge.to, time + edge.cost);
      }
    }
    return exits;
  }

  Arrivals leave_loop(const Region& loop, Arrivals entries) {
    const uint32_t head = *std::min_element(loop.begin(), loop.end(), [&](auto left, auto right) {
      return graph_.rank(left) < graph_.rank(right);
    });
    std::vector<uint32_t> counted;
    for (const Region& part : components(loop, {head})) {
      if (!is_loop(part, {head}) && graph_.bounds.contains(*part.begin())) {
        counted.push_back(*part.begin());
      }
    }
    if (counted.size() == 1) {
      return leave_counted_loop(loop, {counted[0]}, graph_.bounds.at(counted[0]),
                                std::move(entries));
    }
    for (const auto& [name, counter] : graph_.counters) {
      const Region steps = common(loop, counter.steps);
      if (counted.empty() && !steps.empty() && common(loop, counter.resets).empty()) {
        return leave_counted_loop(loop, steps, {0, counter.most}, std::move(entries));
      }
    }

    // A loop that only a computed jump closes is better explained by that jump.
    Duration time{0, 0, graph_.loop_problem(head, counted.size())};
    for (const auto& [node, inner] : step_out(loop, {})) {
      if (loop.contains(node) && !inner.problem.empty()) time.problem = inner.problem;
    }
    Arrivals exits = step_out(loop, time);
    std::erase_if(exits, [&](const auto& exit) { return loop.contains(exit.first); });
    return exits;
  }

  static Region common(const Region& first, const Region& second) {
    Region both;
    std::ranges::set_intersection(first, second, std::inserter(both, both.end()));
    return both;
  }

  // A path goes to a counted node, round from one to the next, and then out. There are several
  // where the compiler has copied the loop's body.
  Arrivals leave_counted_loop(const Region& loop, const Region& counted, Repeats repeats,
                              Arrivals entries) {
    if (++nesting_ > kMaxLoopNesting) {
      support::fail("loops nest deeper than the limit of {}", kMaxLoopNesting);
    }
    Arrivals inside;
    move_arrivals(entries, counted, inside);
    Arrivals exits = leave(loop, counted, std::move(entries));
    move_arrivals(exits, counted, inside);
    Rounds rounds, ways_out;
    for (const uint32_t node : counted) {
      ways_out[node] = leave(loop, counted, {{node, {}}});
      move_arrivals(ways_out[node], counted, rounds[node]);
    }
    --nesting_;

    if (repeats.least > 0) exits.clear();
    if (repeats.most == 0) return exits;
    const int64_t certain = std::max<int64_t>(repeats.least - 1, 0);
    inside = go_round(std::move(inside), rounds, certain);
    // Each further round may be left out.
    for (const uint32_t node : counted) arrive(rounds[node], node, {});
    inside = go_round(std::move(inside), rounds, repeats.most - 1 - certain);
    for (const auto& [node, time] : go_round(inside, ways_out)) arrive(exits, node, time);
    return exits;
  }

  const PathGraph& graph_;
  unsigned nesting_ = 0;
};

}  // namespace

Duration operator+(const Duration& first, const Duration& second) {
  Duration sum{std::min(first.best + second.best, kLongestTime),
               std::min(first.worst + second.worst, kLongestTime),
               first.problem.empty() ? second.problem : first.problem,
               first.may_pause || second.may_pause};
  if (sum.worst == kLongestTime && sum.problem.empty())
    sum.problem = "the time is too long to count";
  return sum;
}

Duration either(const std::optional<Duration>& first, const Duration& second) {
  if (!first) return second;
  return {std::min(first->best, second.best), std::max(first->worst, second.worst),
          first->problem.empty() ? second.problem : first->problem,
          first->may_pause || second.may_pause};
}

void arrive(Arrivals& arrivals, uint32_t node, const Duration& time) {
  const auto [entry, is_first] = arrivals.try_emplace(node, time);
  if (!is_first) entry->second = either(entry->second, time);
}

std::vector<uint32_t> reverse_postorder(const std::vector<uint32_t>& roots,
                                        const Successors& successors) {
  std::vector<uint32_t> order;
  std::set<uint32_t> seen;
  // Each node on the way down, and those of its successors that are still to be tried.
  std::vector<std::pair<uint32_t, std::vector<uint32_t>>> path{{0, roots}};
  while (path.size() > 1 || !path.back().second.empty()) {
    auto& [node, untried] = path.back();
    if (untried.empty()) {
      order.push_back(node);
      path.pop_back();
      continue;
    }
    const uint32_t next = untried.back();
    untried.pop_back();
    if (seen.insert(next).second) path.emplace_back(next, successors(next));
  }
  std::reverse(order.begin(), order.end());
  return order;
}

Arrivals find_exits(const PathGraph& graph, uint32_t start) {
  Region all;
  for (const auto& entry : graph.edges) all.insert(entry.first);
  return PathFinder(graph).leave(all, {}, {{start, {}}});
}

}  // namespace weft::toolchain
