// Where an ECP5 has room for cells, and how long its wires take.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weft::placement {

// A logic tile has eight lanes, each of a LUT and a register. Two lanes make a slice.
inline constexpr int kLanes = 8;

enum class Kind : std::uint8_t { kLut, kRegister, kWritePort, kBlockRam, kMultiplier, kOther };

struct Site {
  int x = 0;
  int y = 0;
  int lane = 0;
};

class Die {
 public:
  // `type` is nextpnr's name for the device, such as "lfe5u_25f".
  Die(std::string_view type, int speed_grade);

  int width() const { return width_; }
  int height() const { return height_; }

  // The tiles that can hold a cell of this kind.
  const std::vector<Site>& tiles(Kind kind) const;

  // What the router is likely to take to cross so many columns and rows.
  float picoseconds(int columns, int rows) const;

  // The same from a LUT to a cell in its own tile. Some lanes have a short cut.
  float picoseconds_within_tile(int lane) const;

  // nextpnr's name for a site.
  std::string site_name(Kind kind, Site site) const;

 private:
  int width_ = 0;
  int height_ = 0;
  float slowness_;  // beside speed grade 6
  std::vector<int> block_columns_;
  std::vector<Site> logic_;
  std::vector<Site> block_rams_;
  std::vector<Site> multipliers_;
};

}  // namespace weft::placement
