// Two Verilated ends of a link on clocks of their own, and the cable between them.
#pragma once

#include <Vlink.h>

#include <array>
#include <functional>

#include "tests/rtl/fabric/link_end.hpp"

namespace weft::test {

using Picoseconds = std::uint64_t;

// One direction of a cable.
class Cable {
 public:
  std::array<Picoseconds, 5> delay{};  // of each wire
  Picoseconds jitter = 0;              // up to this much more on each edge
  bool cut = false;                    // the far end sees low wires
  std::uint64_t edges = 0;             // driven so far
  std::uint64_t dropped_edge = ~std::uint64_t{0};

  void drive(Picoseconds now, Wires wires, std::mt19937& rng);
  Wires levels_at(Picoseconds now);

  // Inverts a wire at the far end, until it is next driven.
  void add_edge(unsigned wire) { levels_ ^= bit(wire); }
  bool empty() const;

 private:
  struct Edge {
    Picoseconds at;
    bool level;
  };
  std::array<std::deque<Edge>, 5> in_flight_;
  Wires driven_ = 0;
  Wires levels_ = 0;
};

struct PairSetup {
  Code code = Code::kFiveWire;
  std::array<Picoseconds, 2> period = {10'000, 10'000};
  Picoseconds skew = 0;
  Picoseconds jitter = 0;
  unsigned seed = 1;

  // The second end's clock stops while it is idle, and misses this many edges after a wake.
  std::optional<unsigned> wake_cycles = std::nullopt;
};

// Both ends start with HELLO, at the shortest gaps that are safe for the setup.
class LinkPair {
 public:
  explicit LinkPair(const PairSetup& setup);

  // Runs until the condition holds or the first end has had this many cycles; says which.
  bool run_until(const std::function<bool()>& done, std::uint64_t cycles);
  void run(std::uint64_t cycles);

  // Until nothing is left to do. A link that recovers needs several timeouts.
  bool settle(std::uint64_t cycles = std::uint64_t{200} * kRxTimeout);

  std::array<LinkEnd<Vlink>, 2> ends;
  std::array<Cable, 2> cables;  // from each end
  std::uint64_t cycles_asleep = 0;

 private:
  void step();
  bool sleeps();

  PairSetup setup_;
  std::mt19937 rng_;
  std::array<Picoseconds, 2> next_edge_;
  unsigned edges_to_miss_ = 0;
};

}  // namespace weft::test
