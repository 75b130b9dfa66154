#include "tools/placement/die.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tools/support/error.hpp"

namespace weft::placement {
namespace {

constexpr int kBorder = 2;  // rows and columns that hold the pads

constexpr float kGainOfGrade = 0.11F;  // the share of a wire's time that a speed grade saves

// Rows of blocks cross the die. Four block RAMs or four multipliers start at each block column.
struct Layout {
  int width;
  int height;
  std::vector<int> ram_rows;
  std::vector<int> multiplier_rows;
  std::vector<int> block_columns;
};

Layout layout_of(std::string_view type) {
  if (type.ends_with("_12f") || type.ends_with("_25f")) {
    return {73, 51, {25, 37}, {13}, {4, 13, 22, 33, 42, 51, 60}};
  }
  if (type.ends_with("_45f")) {
    return {91, 72, {10, 34, 58}, {22, 46}, {4, 13, 22, 31, 42, 51, 60, 69, 78}};
  }
  if (!type.ends_with("_85f")) support::fail("weft: the placer does not know the {}", type);
  return {127,
          96,
          {22, 46, 70, 82},
          {10, 34, 58},
          {4, 13, 22, 31, 40, 49, 58, 69, 78, 87, 96, 105, 114}};
}

}  // namespace

Die::Die(std::string_view type, int speed_grade) : slowness_(1 - kGainOfGrade * (speed_grade - 6)) {
  const Layout layout = layout_of(type);
  width_ = layout.width;
  height_ = layout.height;
  block_columns_ = layout.block_columns;
  for (int y = kBorder; y < height_ - kBorder; ++y) {
    if (std::ranges::count(layout.ram_rows, y) != 0) {
      for (const int x : block_columns_) {
        for (const int offset : {0, 2, 4, 6}) block_rams_.push_back({x + offset, y});
      }
    } else if (std::ranges::count(layout.multiplier_rows, y) != 0) {
      for (const int x : block_columns_) {
        for (const int offset : {0, 1, 4, 5}) multipliers_.push_back({x + offset, y});
      }
    } else {
      for (int x = kBorder; x < width_ - kBorder; ++x) logic_.push_back({x, y});
    }
  }
}

const std::vector<Site>& Die::tiles(Kind kind) const {
  if (kind == Kind::kBlockRam) return block_rams_;
  return kind == Kind::kMultiplier ? multipliers_ : logic_;
}

// The figures are the lower quartiles of a routed node at speed grade 6, since the router gives
// the best wires to the slowest paths. Wires span 1, 2 or 6 tiles.
float Die::picoseconds(int columns, int rows) const {
  const auto along = [](int tiles) {
    constexpr std::array kNear{0, 190, 260, 400, 440, 510, 520};
    constexpr int kSpan = kNear.size() - 1;
    constexpr int kEachFurther = 60;
    return kNear[std::min(tiles, kSpan)] + kEachFurther * std::max(tiles - kSpan, 0);
  };
  constexpr int kInAndOut = 520;
  return slowness_ * (kInAndOut + along(columns) + along(rows));
}

float Die::picoseconds_within_tile(int lane) const {
  constexpr std::array<int, kLanes> kFromLane{230, 600, 230, 600, 420, 150, 420, 600};
  return slowness_ * kFromLane[lane];
}

std::string Die::site_name(Kind kind, Site site) const {
  const std::string tile = fmt::format("X{}/Y{}", site.x, site.y);
  if (kind == Kind::kBlockRam || kind == Kind::kMultiplier) {
    const int offset = site.x - *std::prev(std::ranges::upper_bound(block_columns_, site.x));
    return kind == Kind::kBlockRam ? fmt::format("{}/EBR{}", tile, offset / 2)
                                   : fmt::format("{}/MULT18_{}", tile, offset);
  }
  const std::string slice = fmt::format("{}/SLICE{}", tile, "ABCD"[site.lane / 2]);
  if (kind == Kind::kWritePort) return slice + ".RAMW";
  return fmt::format("{}.{}{}", slice, kind == Kind::kLut ? "K" : "FF", site.lane % 2);
}

}  // namespace weft::placement
