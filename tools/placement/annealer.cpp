// Groups of cells start anywhere, and then change places. A move that lowers the cost is always
// made, and one that raises it is made by chance, less often as the temperature falls. Cells that
// cannot be neighbours may be so at first, at a cost.
#include "tools/placement/annealer.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "tools/placement/floor.hpp"
#include "tools/placement/wires.hpp"
#include "tools/support/error.hpp"

namespace weft::placement {
namespace {

// A value that changes by the same factor in each sweep.
struct Ramp {
  float first;
  float last;

  float at(float progress) const { return first * std::pow(last / first, progress); }
};

// The figures were found by trial on Weft's own boards. A sweep tries to move each group once.
constexpr int kSweeps = 5000;
constexpr int kSweepsPerAnalysis = 5;
constexpr Ramp kTemperature{60, 0.3};
constexpr Ramp kCostOfClash{0.6, 20};

// Some moves go the way that a group's wires pull. The others go anywhere within the group's reach,
// which grows and shrinks so that a share of them are made.
constexpr float kShareOfDrifts = 0.5;
constexpr float kShareToMake = 0.25;

// Heat stretches the wires. Timing and congestion are judged as they will be when it has gone.
constexpr float kStretchPerDegree = 0.1;
constexpr float kMostStretchForCongestion = 2;  // Before that, the design has no shape yet.

constexpr float kStartOfParting = 0.5;    // From here on, cells that clash get more tries.
constexpr float kStartOfChoosing = 0.85;  // From here on, the quickest placement is kept.
constexpr int kMostRoundsOfParting = 2000;

// SplitMix64. The standard library's distributions differ between its makers.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  int below(int limit) { return static_cast<int>((next() >> 32) * limit >> 32); }
  int within(int reach) { return below(2 * reach + 1) - reach; }
  float fraction() { return static_cast<float>((next() >> 41) + 1) / (1 << 23); }  // never 0

 private:
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

  std::uint64_t state_;
};

// Lanes change by exclusive or, which keeps them in the tile and keeps slices whole.
struct Shift {
  int columns;
  int rows;
  int lanes;

  static Shift between(Site from, Site to) {
    return {to.x - from.x, to.y - from.y, to.lane ^ from.lane};
  }
  Site of(Site site) const { return {site.x + columns, site.y + rows, site.lane ^ lanes}; }
};

const char* plural_of(Kind kind) {
  if (kind == Kind::kBlockRam) return "block RAMs";
  if (kind == Kind::kMultiplier) return "multipliers";
  return kind == Kind::kRegister ? "flip-flops" : "LUTs";
}

class Annealer {
 public:
  Annealer(const Design& design, const Die& die, unsigned seed)
      : design_(design),
        die_(die),
        floor_(design, die),
        wires_(design, die),
        congestion_(die),
        random_(seed),
        group_of_(design.cells.size()),
        reaches_(design.groups.size(), die.width()) {
    for (const Group& group : design.groups) {
      for (const Group::Member& member : group.members) group_of_[member.cell] = &group;
    }
  }

  Placement run() {
    scatter();
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      const float progress = static_cast<float>(sweep) / kSweeps;
      temperature_ = kTemperature.at(progress);
      cost_of_clash_ = kCostOfClash.at(progress);
      if (sweep % kSweepsPerAnalysis == 0) take_stock(progress);
      for (size_t group = 0; group < reaches_.size(); ++group) {
        wander(design_.groups[group], reaches_[group]);
      }
    }
    for (int round = 0; round < kMostRoundsOfParting && !best_; ++round) {
      if (part_clashing_cells()) keep_if_best();
    }
    if (!best_) {
      support::fail("weft: the design's flip-flops have too many resets and enables for the FPGA");
    }
    return *best_;
  }

 private:
  Kind kind_of(const Group& group) const { return design_.cells[group.members[0].cell].kind; }

  bool put_if_free(const Group& group, Site start) {
    const auto site_of = [&](Group::Member member) {
      const int lane = start.lane + member.offset;
      return Site{start.x + lane / kLanes, start.y, lane % kLanes};
    };
    for (const Group::Member member : group.members) {
      if (floor_.in_the_way(member.cell, site_of(member)) != Floor::kFree) return false;
    }
    for (const Group::Member member : group.members) {
      floor_.put(member.cell, site_of(member));
      wires_.set_site(member.cell, site_of(member));
    }
    return true;
  }

  void put_anywhere(const Group& group) {
    const std::vector<Site>& tiles = die_.tiles(kind_of(group));
    const size_t first = random_.below(tiles.size());
    for (size_t step = 0; step < tiles.size(); ++step) {
      Site site = tiles[(first + step) % tiles.size()];
      for (; site.lane < kLanes; site.lane += group.alignment) {
        if (put_if_free(group, site)) return;
      }
    }
    support::fail("weft: the design needs more {} than the FPGA has", plural_of(kind_of(group)));
  }

  // The groups that are hardest to fit go first.
  void scatter() {
    std::vector<Group> groups = design_.groups;
    std::ranges::stable_sort(groups, std::greater{}, [](const Group& group) {
      return std::pair(group.alignment, group.members.size());
    });
    for (const Group& group : groups) put_anywhere(group);
  }

  void take_stock(float progress) {
    const bool is_legal = progress > kStartOfParting && part_clashing_cells();
    if (is_legal && progress > kStartOfChoosing) keep_if_best();
    const float stretch = 1 + kStretchPerDegree * temperature_;
    wires_.weigh(stretch);
    if (stretch > kMostStretchForCongestion) return;
    wires_.add_to(congestion_, stretch);
    congestion_.settle();
    floor_.heed(congestion_);
  }

  void keep_if_best() {
    const float picoseconds = wires_.slowest();
    if (best_ && best_->picoseconds < picoseconds) return;
    best_ = {{}, picoseconds};
    for (size_t cell = 0; cell < group_of_.size(); ++cell) {
      best_->sites.push_back(wires_.site(cell));
    }
  }

  bool enlist(const Group& group, Shift shift) {
    if (shift.lanes % group.alignment != 0) return false;
    for (const Group::Member& member : group.members) {
      const Site site = shift.of(wires_.site(member.cell));
      if (!floor_.holds(site)) return false;
      wires_.propose(member.cell, site);
      movers_.push_back(member.cell);
    }
    return true;
  }

  // Whatever is in a mover's way goes the other way, with the rest of its group.
  bool plan(const Group& group, Shift shift) {
    if (!enlist(group, shift)) return false;
    const size_t most_movers = 4 * movers_.size() + 12;
    // NOLINTNEXTLINE(modernize-loop-convert): enlist() adds to the movers as the loop runs.
    for (size_t index = 0; index < movers_.size(); ++index) {
      const int cell = movers_[index];
      const Site from = wires_.site(cell);
      const Site to = wires_.next_site(cell);
      const int other = floor_.in_the_way(cell, to);
      if (other == Floor::kFree) continue;
      if (other == Floor::kNoSite || movers_.size() > most_movers) return false;
      if (wires_.is_moving(other)) continue;
      if (!enlist(*group_of_[other], Shift::between(to, from))) return false;
    }
    return true;
  }

  // Moves the movers on the floor, unless its cost would rise by more than `allowance`.
  bool commit(float allowance) {
    float most_gain = 0;
    for (const int cell : movers_) {
      const Site site = wires_.site(cell);
      most_gain += cost_of_clash_ * floor_.clashes(cell, site) + floor_.most_relief(cell, site);
    }
    if (allowance + most_gain < 0) return false;

    float rise = 0;
    for (const int cell : movers_) {
      const Site site = wires_.site(cell);
      rise += floor_.take(cell, site) - cost_of_clash_ * floor_.clashes(cell, site);
    }
    size_t moved = 0;
    for (const int cell : movers_) {
      const Site site = wires_.next_site(cell);
      if (floor_.in_the_way(cell, site) != Floor::kFree) break;  // Two want the same site.
      rise += floor_.put(cell, site) + cost_of_clash_ * floor_.clashes(cell, site);
      ++moved;
    }
    if (moved == movers_.size() && rise <= allowance) return true;
    while (moved-- > 0) floor_.take(movers_[moved], wires_.next_site(movers_[moved]));
    for (const int cell : movers_) floor_.put(cell, wires_.site(cell));
    return false;
  }

  bool try_move(const Group& group, Shift shift) {
    movers_.clear();
    const float luck = -temperature_ * std::log(random_.fraction());
    const bool is_made = plan(group, shift) && commit(luck - wires_.cost_of_moving(movers_));
    for (const int cell : movers_) {
      wires_.set_site(cell, is_made ? wires_.next_site(cell) : wires_.site(cell));
    }
    return is_made;
  }

  Shift random_shift(const Group& group, int reach) {
    return {random_.within(reach), random_.within(reach), random_.below(kLanes) & -group.alignment};
  }

  // Blocks are few and their sites are far apart, so each tries several from the whole die.
  void wander_block(const Group& group) {
    constexpr int kTries = 8;
    const std::vector<Site>& tiles = die_.tiles(kind_of(group));
    for (int count = 0; count < kTries; ++count) {
      const Site to = tiles[random_.below(tiles.size())];
      try_move(group, Shift::between(wires_.site(group.members[0].cell), to));
    }
  }

  void wander(const Group& group, float& reach) {
    if (kind_of(group) >= Kind::kBlockRam) return wander_block(group);
    if (random_.fraction() < kShareOfDrifts) {
      const Site to = random_shift(group, 1).of(wires_.drift(group));
      if (to.x != 0 || to.y != 0) try_move(group, Shift::between({}, to));
      return;
    }
    constexpr float kAdaptation = 0.2F;
    const Shift shift = random_shift(group, reach);
    const bool is_made = try_move(group, shift);
    if (shift.columns == 0 && shift.rows == 0) return;
    reach =
        std::clamp<float>(reach * (1 + kAdaptation * (is_made - kShareToMake)), 2, die_.width());
  }

  bool clashes(int cell) const { return floor_.clashes(cell, wires_.site(cell)) > 0; }

  // Gives each cell that clashes more tries. Returns whether none clashes now.
  bool part_clashing_cells() {
    constexpr int kTries = 12;
    constexpr int kTriesPerReach = 4;
    for (size_t cell = 0; cell < group_of_.size(); ++cell) {
      for (int count = 0; count < kTries && clashes(cell); ++count) {
        try_move(*group_of_[cell], random_shift(*group_of_[cell], 1 + count / kTriesPerReach));
      }
    }
    std::vector<Site> clashing;
    for (size_t cell = 0; cell < group_of_.size(); ++cell) {
      if (clashes(cell)) clashing.push_back(wires_.site(cell));
    }
    floor_.reprice(clashing);
    return clashing.empty();
  }

  const Design& design_;
  const Die& die_;
  Floor floor_;
  Wires wires_;
  Congestion congestion_;
  Random random_;
  std::vector<const Group*> group_of_;  // each cell's
  std::vector<float> reaches_;          // of each group's moves, in tiles
  std::vector<int> movers_;
  float temperature_ = 0;
  float cost_of_clash_ = 0;
  std::optional<Placement> best_;  // of those with no clash
};

}  // namespace

Placement anneal(const Design& design, const Die& die, unsigned seed) {
  return Annealer(design, die, seed).run();
}

}  // namespace weft::placement
