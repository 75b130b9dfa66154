#include "tools/placement/timing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace weft::placement {
namespace {

constexpr float kNever = -1e9;        // the time of a net that no clock edge changes
constexpr float kNegligible = 1e-8F;  // of the blame
constexpr float kEarliest = -30;      // in margins. Anything earlier would underflow.

// An end's record grows while it is within a margin of the slowest, and fades.
constexpr float kRecordGain = 0.06;
constexpr float kRecordKept = 0.98;

}  // namespace

Timing::Timing(const Design& design) : design_(design), records_(design.connections.size()) {
  std::vector<std::vector<Arc>> arcs_into(design.nets);
  std::vector<std::vector<int>> nets_after(design.nets);
  std::vector<int> unsorted_inputs(design.nets);
  for (const Arc& arc : design.arcs) {
    arcs_into[arc.net].push_back(arc);
    nets_after[design.connections[arc.connection].net].push_back(arc.net);
    ++unsorted_inputs[arc.net];
  }
  std::vector<int> sorted;
  for (int net = 0; net < design.nets; ++net) {
    if (unsorted_inputs[net] == 0) sorted.push_back(net);
  }
  for (size_t next = 0; next < sorted.size(); ++next) {
    const int net = sorted[next];
    arcs_.insert(arcs_.end(), arcs_into[net].begin(), arcs_into[net].end());
    for (const int after : nets_after[net]) {
      if (--unsorted_inputs[after] == 0) sorted.push_back(after);
    }
  }
}

float Timing::arrival(int connection) const {
  return net_times_[design_.connections[connection].net] + delays_[connection];
}

float Timing::analyse(std::vector<float> delays) {
  delays_ = std::move(delays);
  net_times_.assign(design_.nets, kNever);
  for (const ClockedPin& launch : design_.launches) net_times_[launch.index] = launch.picoseconds;
  for (const Arc& arc : arcs_) {
    net_times_[arc.net] = std::max(net_times_[arc.net], arrival(arc.connection) + arc.picoseconds);
  }
  slowest_ = 0;
  for (const ClockedPin& setup : design_.setups) {
    slowest_ = std::max(slowest_, arrival(setup.index) + setup.picoseconds);
  }
  return slowest_;
}

std::vector<float> Timing::blame(float margin) {
  std::vector<float> of_connections(design_.connections.size());
  std::vector<float> of_nets(design_.nets);
  const auto add = [&](int connection, float share) {
    of_connections[connection] += share;
    of_nets[design_.connections[connection].net] += share;
  };
  const auto lateness = [&](int connection, float picoseconds, float latest) {
    return std::max((arrival(connection) + picoseconds - latest) / margin, kEarliest);
  };

  float total = kNegligible;
  for (const ClockedPin& setup : design_.setups) {
    const float margins = lateness(setup.index, setup.picoseconds, slowest_);
    float& record = records_[setup.index];
    record = std::max(0.F, kRecordKept * record + kRecordGain * (margins + 1));
    const float share = std::exp(margins + record);
    add(setup.index, share);
    total += share;
  }
  std::vector<float> shares;
  for (auto first = arcs_.rbegin(); first != arcs_.rend();) {
    const int net = first->net;
    const auto last = std::find_if(first, arcs_.rend(), [&](Arc arc) { return arc.net != net; });
    if (of_nets[net] > kNegligible) {
      shares.clear();
      float sum = kNegligible;
      for (auto arc = first; arc != last; ++arc) {
        shares.push_back(std::exp(lateness(arc->connection, arc->picoseconds, net_times_[net])));
        sum += shares.back();
      }
      for (auto arc = first; arc != last; ++arc) {
        add(arc->connection, of_nets[net] * shares[arc - first] / sum);
      }
    }
    first = last;
  }
  for (float& share : of_connections) share /= total;
  return of_connections;
}

}  // namespace weft::placement
