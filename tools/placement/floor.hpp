// Which cell is at each site of a die, and what it costs that cells clash and that tiles are
// crowded.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "tools/placement/congestion.hpp"
#include "tools/placement/design.hpp"

namespace weft::placement {

class Floor {
 public:
  static constexpr int kFree = -1;
  static constexpr int kNoSite = -2;

  Floor(const Design& design, const Die& die)
      : cells_(design.cells),
        width_(die.width()),
        height_(die.height()),
        tiles_(width_ * height_),
        inputs_(cells_.size()) {
    for (const Connection& connection : design.connections) {
      if (connection.is_dedicated || cells_[connection.sink].kind >= Kind::kBlockRam) continue;
      Inputs& inputs = inputs_[connection.sink];
      inputs.nets.at(inputs.count++) = connection.net % kBuckets;
    }
    for (Tile& tile : tiles_) tile.cells.fill(kNoSite);
    for (const Kind kind :
         {Kind::kLut, Kind::kRegister, Kind::kWritePort, Kind::kBlockRam, Kind::kMultiplier}) {
      for (Site site : die.tiles(kind)) {
        for (; site.lane < kLanes; ++site.lane) set(kind, site, kFree, {});
      }
    }
  }

  bool holds(Site site) const {
    return site.x >= 0 && site.x < width_ && site.y >= 0 && site.y < height_;
  }

  // What is where `cell` would be at that site: a cell, kFree or kNoSite.
  int in_the_way(int cell, Site site) const {
    return holds(site) ? tile_of(site).cells[slot(cells_[cell].kind, site)] : kNoSite;
  }

  // These two return by how much the cost of crowding rises.
  float put(int cell, Site site) {
    Tile& tile = set(cells_[cell].kind, site, cell, cells_[cell].needs);
    const int before = tile.nets;
    for (const int net : inputs_[cell]) tile.nets += tile.sinks[net]++ == 0;
    return tile.crowding(tile.nets) - tile.crowding(before);
  }

  float take(int cell, Site site) {
    Tile& tile = set(cells_[cell].kind, site, kFree, {});
    const int before = tile.nets;
    for (const int net : inputs_[cell]) tile.nets -= --tile.sinks[net] == 0;
    return tile.crowding(tile.nets) - tile.crowding(before);
  }

  // The most that take() could save.
  float most_relief(int cell, Site site) const {
    const Tile& tile = tile_of(site);
    return tile.crowding(tile.nets) - tile.crowding(tile.nets - inputs_[cell].count);
  }

  // Thins out the cells where wires are dense.
  void heed(const Congestion& congestion) {
    for (int index = 0; index < std::ssize(tiles_); ++index) {
      const Site site{index % width_, index / width_};
      tiles_[index].room = kRoomyNets - kNetsPerToll * congestion.toll(site);
    }
  }

  // The number of neighbours that a cell cannot have at that site, times the tile's price.
  float clashes(int cell, Site site) const {
    const Needs needs = cells_[cell].needs;
    const Tile& tile = tile_of(site);
    int count = 0;
    if (cells_[cell].kind == Kind::kRegister) {
      for (const Needs& other : tile.registers) count += differ(needs.reset_set, other.reset_set);
      count += differ(needs.enable_set, tile.registers[site.lane ^ 1].enable_set);
      count += differ(needs.polarities, tile.luts[0].polarities);
      count += needs.uses_bypass && tile.luts[site.lane].uses_bypass;
    } else if (cells_[cell].kind == Kind::kLut) {
      count += needs.uses_bypass && tile.registers[site.lane].uses_bypass;
      if (site.lane == 0 && needs.polarities != 0) {
        for (const Needs& other : tile.registers) {
          count += differ(needs.polarities, other.polarities);
        }
      }
    }
    return count * tile.price;
  }

  // Where a clash lasts, its price rises until one side leaves, even if only to clash with cells
  // that can more easily make way.
  void reprice(const std::vector<Site>& clashing) {
    constexpr float kRise = 1.15F;
    constexpr float kFall = 0.99F;
    constexpr float kHighest = 1e6;
    std::vector<bool> has_clash(tiles_.size());
    for (const Site site : clashing) has_clash[site.y * width_ + site.x] = true;
    for (size_t index = 0; index < tiles_.size(); ++index) {
      float& price = tiles_[index].price;
      price = std::clamp(price * (has_clash[index] ? kRise : kFall), 1.F, kHighest);
    }
  }

 private:
  // So many nets may come into a tile for nothing, less some for each unit of its toll.
  static constexpr float kRoomyNets = 18;
  static constexpr float kNetsPerToll = 4;
  static constexpr float kCostOfCrowding = 0.1F;

  // Nets are told apart by a remainder of their number, which is nearly always enough in one tile.
  static constexpr int kBuckets = 251;

  struct Inputs {
    std::array<std::uint8_t, 8> nets;
    std::uint8_t count = 0;

    const std::uint8_t* begin() const { return nets.data(); }
    const std::uint8_t* end() const { return nets.data() + count; }
  };

  struct Tile {
    std::array<int, 2 * kLanes + 3> cells;
    float price = 1;
    int nets = 0;  // that come in
    float room = kRoomyNets;
    std::array<Needs, kLanes> luts;
    std::array<Needs, kLanes> registers;
    std::array<std::uint8_t, kBuckets> sinks{};  // of each net

    // Where many nets come into each tile, the router runs out of wires.
    float crowding(int count) const {
      const float excess = std::max(count - room, 0.F);
      return kCostOfCrowding * excess * excess;
    }
  };

  static bool differ(int set, int other) { return other != 0 && other != set; }

  // The lanes' LUTs, then their registers, and then one of each other kind.
  static int slot(Kind kind, Site site) {
    const int number = static_cast<int>(kind);
    return kind <= Kind::kRegister ? number * kLanes + site.lane : 2 * (kLanes - 1) + number;
  }

  const Tile& tile_of(Site site) const { return tiles_[site.y * width_ + site.x]; }

  Tile& set(Kind kind, Site site, int cell, Needs needs) {
    Tile& tile = tiles_[site.y * width_ + site.x];
    tile.cells[slot(kind, site)] = cell;
    if (kind == Kind::kLut) tile.luts[site.lane] = needs;
    if (kind == Kind::kRegister) tile.registers[site.lane] = needs;
    return tile;
  }

  const std::vector<Cell>& cells_;
  int width_;
  int height_;
  std::vector<Tile> tiles_;
  std::vector<Inputs> inputs_;  // of each cell
};

}  // namespace weft::placement
