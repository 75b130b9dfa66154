#include "tools/placement/congestion.hpp"

#include <algorithm>
#include <cstdlib>

#include "tune.hpp"

namespace weft::placement {
namespace {

const double kMostTraffic = tune("LIM", 36);  // wires across a tile, in either direction
const double kGain = tune("CG", 0.05);
const double kHighestToll = tune("CM", 3);
constexpr int kDetour = 1;  // tiles by which a wire may stray from its rectangle

}  // namespace

// The corners of a rectangle, as indices of a grid that has a border all round.
struct Congestion::Box {
  Box(Site from, Site to, int stride) {
    const int columns = std::abs(from.x - to.x) + 1 + 2 * kDetour;
    const int rows = std::abs(from.y - to.y) + 1 + 2 * kDetour;
    top_left = std::min(from.y, to.y) * stride + std::min(from.x, to.x);
    top_right = top_left + columns;
    bottom_left = top_left + rows * stride;
    bottom_right = bottom_left + columns;
    area = columns * rows;
  }

  void spread(double amount, Grid& differences) const {
    for (const int corner : {top_left, bottom_right}) differences[corner] += amount / area;
    for (const int corner : {top_right, bottom_left}) differences[corner] -= amount / area;
  }

  int top_left, top_right, bottom_left, bottom_right, area;
};

Congestion::Congestion(const Die& die)
    : stride_(die.width() + 2 * kDetour + 1),
      horizontal_(stride_ * (die.height() + 2 * kDetour + 1)),
      vertical_(horizontal_),
      tolls_(horizontal_),
      toll_sums_(horizontal_) {}

void Congestion::add(Site from, Site to, float share) {
  const Box box(from, to, stride_);
  box.spread(share * std::abs(from.x - to.x), horizontal_);
  box.spread(share * std::abs(from.y - to.y), vertical_);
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
  for (Grid* grid : {&horizontal_, &vertical_, &toll_sums_}) std::ranges::fill(*grid, 0);
  std::copy(tolls_.begin(), tolls_.end() - stride_ - 1, toll_sums_.begin() + stride_ + 1);
  integrate(toll_sums_);
}

float Congestion::toll(Site from, Site to) const {
  const Box box(from, to, stride_);
  return (toll_sums_[box.bottom_right] - toll_sums_[box.bottom_left] - toll_sums_[box.top_right] +
          toll_sums_[box.top_left]) /
         box.area;
}

}  // namespace weft::placement
