#include "tools/placement/congestion.hpp"

#include <algorithm>
#include <cstdlib>

namespace weft::placement {
namespace {

constexpr double kMostTraffic = 32;  // wires across a tile, in either direction
constexpr double kGain = 0.05;       // the rise in toll at twice that traffic
constexpr double kHighestToll = 3;
constexpr int kDetour = 1;  // tiles by which a wire may stray from its rectangle
constexpr int kAround = 1 + 2 * kDetour;

}  // namespace

Congestion::Congestion(const Die& die)
    : stride_(die.width() + kAround),
      horizontal_(stride_ * (die.height() + kAround)),
      vertical_(horizontal_),
      tolls_(horizontal_) {}

void Congestion::add(Site from, Site to, float share) {
  const int columns = std::abs(from.x - to.x);
  const int rows = std::abs(from.y - to.y);
  const int top_left = std::min(from.y, to.y) * stride_ + std::min(from.x, to.x);
  const int right = columns + kAround;
  const int down = (rows + kAround) * stride_;
  const auto spread = [&](int length, Grid& differences) {
    const double density = share * length / (right * (rows + kAround));
    for (const int corner : {0, right + down}) differences[top_left + corner] += density;
    for (const int corner : {right, down}) differences[top_left + corner] -= density;
  };
  spread(columns, horizontal_);
  spread(rows, vertical_);
}

void Congestion::integrate(Grid& grid) const {
  for (size_t index = 1; index < grid.size(); ++index) {
    if (index % stride_ != 0) grid[index] += grid[index - 1];
  }
  for (size_t index = stride_; index < grid.size(); ++index) grid[index] += grid[index - stride_];
}

void Congestion::settle() {
  integrate(horizontal_);
  integrate(vertical_);
  for (size_t index = 0; index < tolls_.size(); ++index) {
    const double excess = std::max(horizontal_[index], vertical_[index]) / kMostTraffic - 1;
    tolls_[index] = std::clamp(tolls_[index] + kGain * excess, 0.0, kHighestToll);
  }
  for (Grid* grid : {&horizontal_, &vertical_}) std::ranges::fill(*grid, 0);
}

float Congestion::toll(Site site) const {
  float sum = 0;
  for (int row = 0; row < kAround; ++row) {
    for (int column = 0; column < kAround; ++column) {
      sum += tolls_[(site.y + row) * stride_ + site.x + column];
    }
  }
  return sum / (kAround * kAround);
}

}  // namespace weft::placement
