#include "tools/placement/wires.hpp"

#include <algorithm>
#include <cmath>

namespace weft::placement {
namespace {

constexpr int kTableColumns = 128;  // more than the largest die has

// The sinks of a net share much of their wire, so each pays for less of it.
constexpr float kSharingPower = 0.6;

// A picosecond on the slow paths costs this times the square root of the number of cells.
constexpr float kCostOfTime = 0.09;

constexpr float kMargin = 0.04;       // of the slowest path; see Timing::blame()
constexpr float kFreshness = 0.05;    // the share of the blame that an analysis replaces
constexpr float kLeastBlame = 1e-12;  // keeps weights from becoming subnormal, which is slow

}  // namespace

Wires::Wires(const Design& design, const Die& die)
    : design_(design), timing_(design), spots_(design.cells.size()) {
  for (size_t cell = 0; cell < spots_.size(); ++cell) set_site(cell, design.cells[cell].site);
  for (int lane = 0; lane < kLanes; ++lane) {
    delay_table_.push_back(die.picoseconds_within_tile(lane));
  }
  for (int rows = 0; rows < die.height(); ++rows) {
    for (int columns = 0; columns < kTableColumns; ++columns) {
      delay_table_.push_back(die.picoseconds(columns, rows));
    }
  }

  std::vector<int> sinks(design.nets);
  std::vector<std::vector<int>> of_cells(design.cells.size());
  for (size_t index = 0; index < design.connections.size(); ++index) {
    const Connection& connection = design.connections[index];
    ++sinks[connection.net];
    if (connection.is_dedicated || connection.driver == connection.sink) continue;
    of_cells[connection.driver].push_back(index);
    of_cells[connection.sink].push_back(index);
  }
  for (const int count : sinks) shares_.push_back(std::pow(std::max(count, 1), -kSharingPower));
  for (int cell = 0; cell < std::ssize(of_cells); ++cell) {
    first_pulls_.push_back(pulls_.size());
    for (const int index : of_cells[cell]) {
      const Connection& connection = design.connections[index];
      const bool is_driver = connection.driver == cell;
      pulls_.push_back({is_driver ? connection.sink : connection.driver, is_driver,
                        design.cells[connection.driver].kind == Kind::kLut, shares_[connection.net],
                        0});
      pull_connections_.push_back(index);
    }
  }
  first_pulls_.push_back(pulls_.size());
}

inline float Wires::delay(Spot driver, Spot sink, bool is_from_lut) const {
  const int index = std::abs(driver.y - sink.y) * kTableColumns + std::abs(driver.x - sink.x);
  return delay_table_[index == 0 && is_from_lut ? driver.lane : kLanes + index];
}

inline float Wires::cost(const Pull& pull, Spot own, Spot other) const {
  const int tiles = std::abs(own.x - other.x) + std::abs(own.y - other.y);
  own.lane = pull.is_driver ? own.lane : other.lane;  // Only the driver's lane matters.
  return pull.per_tile * tiles + pull.per_picosecond * delay(own, other, pull.is_from_lut);
}

float Wires::cost_of_moving(const std::vector<int>& movers) const {
  float total = 0;
  for (const int cell : movers) {
    const Spots own = spots_[cell];
    for (int index = first_pulls_[cell]; index < first_pulls_[cell + 1]; ++index) {
      const Pull& pull = pulls_[index];
      const Spots other = spots_[pull.other];
      const float rise = cost(pull, own.next, other.next) - cost(pull, own.now, other.now);
      total += other.next.is_moving ? rise / 2 : rise;  // The other end counts it too.
    }
  }
  return total;
}

// Dividing by the distance leads towards the weighted median, which is where length is least.
Site Wires::drift(const Group& group) const {
  constexpr float kPicosecondsPerTile = 100;
  constexpr int kSmoothing = 3;  // tiles
  float columns = 0;
  float rows = 0;
  float total = 1e-9;
  for (const Group::Member& member : group.members) {
    const Spot own = spots_[member.cell].now;
    for (int index = first_pulls_[member.cell]; index < first_pulls_[member.cell + 1]; ++index) {
      const Pull& pull = pulls_[index];
      const int right = spots_[pull.other].now.x - own.x;
      const int down = spots_[pull.other].now.y - own.y;
      const float weight = (pull.per_tile + kPicosecondsPerTile * pull.per_picosecond) /
                           (kSmoothing + std::abs(right) + std::abs(down));
      columns += weight * right;
      rows += weight * down;
      total += weight;
    }
  }
  return {static_cast<int>(std::lround(columns / total)),
          static_cast<int>(std::lround(rows / total))};
}

std::vector<float> Wires::delays() const {
  std::vector<float> delays;
  delays.reserve(design_.connections.size());
  for (const auto& [net, driver, sink, is_dedicated] : design_.connections) {
    const bool is_from_lut = design_.cells[driver].kind == Kind::kLut;
    delays.push_back(is_dedicated ? 0 : delay(spots_[driver].now, spots_[sink].now, is_from_lut));
  }
  return delays;
}

float Wires::slowest() { return timing_.analyse(delays()); }

void Wires::add_to(Congestion& congestion, float stretch) const {
  for (const Connection& connection : design_.connections) {
    congestion.add(site(connection.driver), site(connection.sink),
                   shares_[connection.net] / stretch);
  }
}

void Wires::weigh(float stretch) {
  const float no_distance = delay_table_[kLanes];
  std::vector<float> shrunk = delays();
  for (float& delay : shrunk) {
    delay = std::min(delay, no_distance + (delay - no_distance) / stretch);
  }
  const std::vector<float> blame = timing_.blame(kMargin * timing_.analyse(std::move(shrunk)));

  const float cost_of_time = kCostOfTime * std::sqrt(design_.cells.size());
  for (size_t index = 0; index < pulls_.size(); ++index) {
    const float weight = cost_of_time * (blame[pull_connections_[index]] + kLeastBlame);
    pulls_[index].per_picosecond += kFreshness * (weight - pulls_[index].per_picosecond);
  }
}

}  // namespace weft::placement
