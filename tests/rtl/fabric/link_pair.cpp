#include "tests/rtl/fabric/link_pair.hpp"

#include <algorithm>

namespace weft::test {
namespace {

// The gap that the far end needs: two of its clocks, the spread of the wires, and its time to wake.
std::uint32_t safe_strap(const PairSetup& setup, unsigned end) {
  const unsigned far_cycles = 2 + (end == 0 ? setup.wake_cycles.value_or(0) : 0);
  const Picoseconds needed = far_cycles * setup.period[1 - end] + setup.skew + setup.jitter;
  const unsigned cycles = (needed + setup.period[end] - 1) / setup.period[end];
  return xlink_for(setup.code, cycles - 1, std::max(cycles, 2U) - 2) | bit(WEFT_XLINK_HELLO);
}

}  // namespace

void Cable::drive(Picoseconds now, Wires wires, std::mt19937& rng) {
  for (unsigned moved = wires ^ driven_; moved != 0; moved &= moved - 1) {
    const unsigned wire = std::countr_zero(moved);
    if (edges++ == dropped_edge) continue;
    const Picoseconds late = jitter == 0 ? 0 : rng() % jitter;
    in_flight_[wire].push_back({now + delay[wire] + late, (wires & bit(wire)) != 0});
  }
  driven_ = wires;
}

Wires Cable::levels_at(Picoseconds now) {
  for (unsigned wire = 0; wire < in_flight_.size(); ++wire) {
    for (auto& queue = in_flight_[wire]; !queue.empty() && queue.front().at < now;
         queue.pop_front()) {
      levels_ = queue.front().level ? levels_ | bit(wire) : levels_ & ~bit(wire);
    }
  }
  return cut ? 0 : levels_;
}

bool Cable::empty() const {
  return std::all_of(in_flight_.begin(), in_flight_.end(),
                     [](const auto& queue) { return queue.empty(); });
}

LinkPair::LinkPair(const PairSetup& setup)
    : ends{LinkEnd<Vlink>(safe_strap(setup, 0), setup.seed),
           LinkEnd<Vlink>(safe_strap(setup, 1), setup.seed + 1)},
      setup_(setup),
      rng_(setup.seed),
      next_edge_{0, rng_() % setup.period[1]} {
  for (Cable& cable : cables) {
    cable.jitter = setup.jitter;
    for (unsigned wire = 0; wire < cable.delay.size(); ++wire) {
      cable.delay[wire] = wire < 2 ? wire * setup.skew : rng_() % (setup.skew + 1);
    }
  }
}

bool LinkPair::sleeps() {
  if (!setup_.wake_cycles) return false;
  LinkEnd<Vlink>& end = ends[1];
  end->eval();
  if (end->idle_o && !end->wake_o && end.to_send.empty()) {
    edges_to_miss_ = *setup_.wake_cycles;
  } else if (edges_to_miss_ > 0) {
    --edges_to_miss_;
  } else {
    return false;
  }
  ++cycles_asleep;
  return true;
}

void LinkPair::step() {
  const unsigned index = next_edge_[1] < next_edge_[0] ? 1 : 0;
  const Picoseconds now = next_edge_[index];
  next_edge_[index] += setup_.period[index];

  LinkEnd<Vlink>& end = ends[index];
  end->wires_i = cables[1 - index].levels_at(now);
  if (index == 1 && sleeps()) return;
  end.step();
  cables[index].drive(now, end->wires_o, rng_);
}

bool LinkPair::run_until(const std::function<bool()>& done, std::uint64_t cycles) {
  const std::uint64_t limit = ends[0].cycle() + cycles;
  while (ends[0].cycle() < limit) {
    step();
    if (done()) return true;
  }
  return false;
}

void LinkPair::run(std::uint64_t cycles) {
  run_until([] { return false; }, cycles);
}

bool LinkPair::settle(std::uint64_t cycles) {
  const auto quiet = [&](unsigned n) {
    return ends[n].to_send.empty() && ends[n]->idle_o && !ends[n]->wake_o && cables[n].empty();
  };
  run(8);  // for whatever was just done to it to show
  return run_until([&] { return quiet(0) && quiet(1); }, cycles);
}

}  // namespace weft::test
