// Where each cell is, and what the wires between the cells cost.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/placement/congestion.hpp"
#include "tools/placement/design.hpp"
#include "tools/placement/timing.hpp"

namespace weft::placement {

// A connection costs its length, and its delay times its blame for the
// slow paths. The unit of cost is one tile of a net that has one sink.
class Wires {
 public:
  Wires(const Design& design, const Die& die);

  Site site(int cell) const { return spots_[cell].now.site(); }
  void set_site(int cell, Site site) { spots_[cell] = {Spot::of(site), Spot::of(site)}; }

  // A move is tried by giving cells a next site. set_site() ends that.
  void propose(int cell, Site site) { spots_[cell].next = Spot::of(site, true); }
  bool is_moving(int cell) const { return spots_[cell].next.is_moving; }
  Site next_site(int cell) const { return spots_[cell].next.site(); }

  // By how much the cost would rise. `movers` are all the cells that have a next site.
  float cost_of_moving(const std::vector<int>& movers) const;

  // The columns and rows by which a group's wires pull it.
  Site drift(const Group& group) const;

  // The slowest path, in picoseconds.
  float slowest();

  // In these two, distances are taken to be `stretch` times what they will be in the end.
  void weigh(float stretch);  // brings the blame up to date
  void add_to(Congestion& congestion, float stretch) const;

 private:
  // A site, small enough that those of all cells stay in the processor's cache.
  struct Spot {
    std::uint8_t x, y, lane;
    bool is_moving;

    static Spot of(Site site, bool is_moving = false) {
      return {static_cast<std::uint8_t>(site.x), static_cast<std::uint8_t>(site.y),
              static_cast<std::uint8_t>(site.lane), is_moving};
    }
    Site site() const { return {x, y, lane}; }
  };

  struct Spots {
    Spot now, next;
  };

  // A connection between groups, as one of its ends sees it.
  struct Pull {
    int other : 30;
    bool is_driver : 1;
    bool is_from_lut : 1;
    float per_tile;
    float per_picosecond;
  };

  float delay(Spot driver, Spot sink, bool is_from_lut) const;
  float cost(const Pull& pull, Spot own, Spot other) const;
  std::vector<float> delays() const;

  const Design& design_;
  Timing timing_;
  std::vector<float> shares_;  // how much of a wire each sink of a net is taken to need
  std::vector<Spots> spots_;
  std::vector<float> delay_table_;  // within a tile from each lane, and then by rows and columns
  std::vector<Pull> pulls_;         // in the order of their cells
  std::vector<int> first_pulls_;    // of each cell, and one more
  std::vector<int> pull_connections_;
};

}  // namespace weft::placement
