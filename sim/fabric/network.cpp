#include "sim/fabric/network.hpp"

#include <algorithm>

namespace weft::fabric {
namespace {

// Cores take turns, whose length bounds how far apart their clocks can be when a token passes
// between them. It is about what a word takes to cross the system on real links. A lone core has
// nobody to keep up with.
constexpr std::uint64_t kShortTurn = 64;
constexpr std::uint64_t kLongTurn = 512;

std::uint64_t turn_for(std::size_t cores) {
  constexpr std::size_t kSmallSystem = 16;
  constexpr std::uint64_t kCyclesForEachCore = 8;
  constexpr std::uint64_t kLoneTurn = 8192;
  if (cores == 1) return kLoneTurn;
  return cores <= kSmallSystem ? kShortTurn : std::min(kCyclesForEachCore * cores, kLongTurn);
}

// `cycle` of one clock in cycles of another, without overflow.
std::uint64_t convert(std::uint64_t cycle, std::uint64_t from_period, std::uint64_t to_period) {
  if (from_period == to_period) return cycle;
  return cycle / to_period * from_period + cycle % to_period * from_period / to_period;
}

}  // namespace

Network::Network(const system::System& system)
    : unsettled_(system.nodes.size()),
      turn_(turn_for(system.cores().size())),
      host_(system.host()) {
  for (const system::Node& description : system.nodes) {
    unsettled_.add(members_.size());
    members_.push_back(std::make_unique<Member>(description, members_.size(), unsettled_));
  }
  for (const system::Link& link : system.links) {
    for (const unsigned side : {0U, 1U}) {
      const system::Port near = link.ends[side];
      const system::Port far = link.ends[1 - side];
      members_[near.node]->free.connect(near.link, members_[far.node]->free, far.link);
    }
  }
}

std::uint64_t Network::local_cycle(const Member& member, std::uint64_t cycle) const {
  return convert(cycle, members_.front()->period, member.period);
}

void Network::settle(unsigned index) {
  Member& member = *members_[index];
  member.free.settle(local_cycle(member, cycle_));
  if (index != host_.node) return;
  Switch& system_switch = node(index).system_switch();
  while (!system_switch.output(host_.link).tokens.empty()) {
    to_host_.push_back(system_switch.take(host_.link));
    ++host_tokens_;
    unsettled_.add(index);
  }
}

void Network::settle() {
  while (!unsettled_.empty()) settle(unsettled_.take());
}

std::optional<std::uint64_t> Network::next_activity() {
  std::optional<std::uint64_t> earliest;
  for (const std::unique_ptr<Member>& pointer : members_) {
    Member& member = *pointer;
    const auto note = [&](std::optional<std::uint64_t> local) {
      if (!local) return;
      const std::uint64_t cycle = convert(*local, member.period, members_.front()->period);
      earliest = std::min(cycle, earliest.value_or(cycle));
    };
    note(member.free.alarm());
    for (unsigned core = 0; core < member.free.node().cores(); ++core) {
      note(member.free.node().core(core).next_activity());
    }
    if (earliest && *earliest <= cycle_) return cycle_;
  }
  return earliest;
}

// A leg is one core's run up to the fabric's next move. A pause for the caller or for an observer
// does not end it, so neither changes when tokens move. No other core runs meanwhile, so tokens
// that come to rest at another node can wait there until the turn is over.
std::optional<Network::Stop> Network::run_core(unsigned index, unsigned number,
                                               std::uint64_t pause) {
  Member& member = *members_[index];
  model::Core& core = node(index).core(number);
  const std::uint64_t until = local_cycle(member, horizon_);
  while (core.cycle() < until || leg_) {
    if (!leg_) {
      // Even on a lone core, packets that are under way move soon.
      const bool is_busy = member.free.is_busy(number);
      const bool is_cut_short = is_busy && turn_ > kLongTurn;
      leg_ = {is_cut_short ? std::min(until, core.cycle() + kShortTurn) : until, is_busy};
    }
    const model::Stop stop = core.run(std::min(leg_->end, pause));
    if (stop == model::Stop::Observer) return Stop::kObserver;
    if (stop == model::Stop::Time && core.cycle() < leg_->end) return Stop::kTime;
    if (leg_->began_busy || core.senders() != 0) {
      member.free.stir_core(number);
      settle(index);
    }
    leg_.reset();
    if (core.cycle() >= until || index == host_.node || stop == model::Stop::Halted) settle();
    if (stop == model::Stop::Halted) return Stop::kHalted;
    if (!to_host_.empty()) return Stop::kHost;
  }
  return std::nullopt;
}

// The core whose cycles are the network's goes last, so that no other is ever behind it.
std::optional<Network::Stop> Network::finish_turn(std::uint64_t until_cycle) {
  for (; members_to_run_ > 0; --members_to_run_) {
    const unsigned index = members_to_run_ - 1;
    Member& member = *members_[index];
    for (; cores_done_ < node(index).cores(); ++cores_done_) {
      const unsigned number = node(index).cores() - 1 - cores_done_;
      const std::uint64_t pause = index == 0 && number == 0 ? until_cycle : UINT64_MAX;
      if (const auto stop = run_core(index, number, pause)) return stop;
    }
    cores_done_ = 0;
    const std::optional<std::uint64_t> alarm = member.free.alarm();
    if (alarm && *alarm <= local_cycle(member, horizon_)) unsettled_.add(index);
  }
  cycle_ = horizon_;
  return std::nullopt;
}

Network::Stop Network::run(std::uint64_t until_cycle) {
  for (;;) {
    if (!leg_) settle();
    if (!to_host_.empty()) return Stop::kHost;
    if (members_to_run_ == 0) {
      if (cycle_ >= until_cycle) return Stop::kTime;
      const std::optional<std::uint64_t> next = next_activity();
      if (!next) return Stop::kAtRest;
      // Nothing happens before `next`, so that wait can be cut anywhere.
      horizon_ = *next > cycle_ ? std::min(until_cycle, *next) : cycle_ + turn_;
      members_to_run_ = members_.size();
    }
    if (const std::optional<Stop> stop = finish_turn(until_cycle)) return *stop;
  }
}

std::uint64_t Network::cycle() const { return members_.front()->free.node().core(0).cycle(); }

void Network::host_send(protocol::Token token) {
  node(host_.node).system_switch().enter(host_.link, token);
  unsettled_.add(host_.node);
}

std::optional<protocol::Token> Network::host_receive() {
  if (to_host_.empty()) return std::nullopt;
  const Token token = to_host_.front();
  to_host_.pop_front();
  return token;
}

std::uint64_t Network::tokens_sent(system::Port port) const {
  return port == host_ ? host_tokens_ : members_[port.node]->free.link(port.link).tokens_sent();
}

}  // namespace weft::fabric
