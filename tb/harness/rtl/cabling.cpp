#include "tb/harness/rtl/cabling.hpp"

#include <algorithm>
#include <bit>

#include "tools/link/token.hpp"

namespace weft::harness {
namespace {

using FaultKind = system::Fault::Kind;

Picoseconds shortest_period(const system::System& system) {
  return std::ranges::min(system.nodes, {}, &system::Node::period).period;
}

}  // namespace

Picoseconds lookahead(const system::System& system) {
  Picoseconds shortest_cable = kNever;
  for (const system::Link& link : system.links) {
    shortest_cable = std::min(shortest_cable, link.delay);
  }
  return std::max(shortest_cable, shortest_period(system));
}

Cabling::Cabling(const system::System& system, unsigned node, NodePorts& ports, uint64_t seed)
    : ports_(ports), counts_(system.nodes[node].hardware.system_links()), random_(seed) {
  if (const system::Port host = system.host(); host.node == node) {
    token_cables_.push_back({{host.link, {}, 0}, 0, true, 1});
  }
  for (const system::Link& link : system.links) {
    for (const unsigned end : {0, 1}) {
      if (link.ends[end].node == node) connect(system, link, end);
    }
  }
  plan_faults(system, node);
}

void Cabling::connect(const system::System& system, const system::Link& link, unsigned end) {
  const system::Port near = link.ends[end];
  const Picoseconds period = shortest_period(system);
  const Cable cable{near.link, link.ends[1 - end], std::max(link.delay, period)};
  if (!link.code) {
    // With no delay that is two, as in weft_mesh. More would let short packets overtake.
    const unsigned tokens_in_a_round_trip = 2 * ((cable.delay + period - 1) / period);
    token_cables_.push_back(
        {cable, near.link - system.nodes[near.node].hardware.links, false, tokens_in_a_round_trip});
    return;
  }
  // Wires 0 and 1, which every code uses, are as far apart as the cable allows.
  WireCable wires{cable};
  wires.jitter = link.jitter;
  for (Picoseconds& skew : wires.skews) skew = random_() % (link.skew + 1);
  const unsigned slowest = random_() % 2;
  wires.skews[slowest] = link.skew;
  wires.skews[1 - slowest] = 0;
  wire_cables_.push_back(wires);
}

void Cabling::plan_faults(const system::System& system, unsigned node) {
  for (const system::Fault& fault : system.faults) {
    const system::Node& timed_by = system.nodes[fault.port.node];
    for (const WireCable& cable : wire_cables_) {
      const bool is_near_end = fault.port == system::Port{node, cable.link};
      if (is_near_end && fault.kind != FaultKind::kReset && fault.kind != FaultKind::kCut) {
        faults_.push_back({time_of(timed_by, fault.at), fault.kind, true, cable.link, fault.wire});
      } else if (fault.kind == FaultKind::kCut && (is_near_end || fault.port == cable.far)) {
        faults_.push_back({time_of(timed_by, fault.at), fault.kind, true, cable.link});
        faults_.push_back(
            {time_of(timed_by, fault.at + fault.cycles), fault.kind, false, cable.link});
      }
    }
  }
  std::ranges::stable_sort(faults_, std::greater{}, &FaultStep::time);
}

void Cabling::before_edge(Picoseconds time) {
  for (; !expected_.empty() && expected_.top().time <= time; expected_.pop()) take(expected_.top());
  for (; !faults_.empty() && faults_.back().time <= time; faults_.pop_back()) apply(faults_.back());
  for (TokenCable& cable : token_cables_) exchange_tokens(cable, time);
}

void Cabling::take(const Arrival& arrival) {
  if (arrival.kind == Arrival::Kind::kEdge) {
    ports_.link_in[arrival.port.link] ^= arrival.value;
    return;
  }
  TokenCable& cable = *std::ranges::find(token_cables_, arrival.port.link, &Cable::link);
  if (arrival.kind == Arrival::Kind::kToken) {
    cable.arrived.push_back(arrival.value);
  } else {
    ++cable.room;
  }
}

void Cabling::apply(const FaultStep& step) {
  WireCable& cable = *std::ranges::find(wire_cables_, step.link, &Cable::link);
  if (step.kind == FaultKind::kCut) cable.cuts += step.begins ? 1 : -1;
  if (step.kind == FaultKind::kAddEdge) cable.inverted ^= 1 << step.wire;
  if (step.kind == FaultKind::kDropEdge) ++cable.edges_to_drop;
}

// The node's valid and ready outputs never depend on its inputs, so what the coming edge will move
// is known before it.
void Cabling::exchange_tokens(TokenCable& cable, Picoseconds time) {
  const bool running = ports_.reset_n[0] != 0;
  const bool offers = running && !cable.arrived.empty();
  ports_.parallel_in_valid[cable.port] = offers;
  if (offers) {
    ports_.parallel_in_token[cable.port] = cable.arrived.front();
    if (ports_.parallel_in_ready[cable.port] != 0) {
      cable.arrived.pop_front();
      ++tokens_entered_;
      if (!cable.to_host) sent_.push_back({time + cable.delay, cable.far, Arrival::Kind::kRoom});
    }
  }

  const bool accepts = running && cable.room > 0;
  ports_.parallel_out_ready[cable.port] = accepts;
  if (!accepts || ports_.parallel_out_valid[cable.port] == 0) return;
  const uint16_t token = ports_.parallel_out_token[cable.port];
  ++counts_[cable.link].tokens;
  if (cable.to_host) {
    for_host_.push_back(protocol::Token::from_bits(token));
    host_has_packet_ |= for_host_.back().is_closer();
  } else {
    --cable.room;
    sent_.push_back({time + cable.delay, cable.far, Arrival::Kind::kToken, token});
  }
}

void Cabling::after_edge(Picoseconds time) {
  for (WireCable& cable : wire_cables_) {
    const trace::fabric::LinkTrace& link = ports_.links[cable.link];
    LinkCounts& counts = counts_[cable.link];
    counts.errors += link.error() != trace::fabric::LinkError::LinkErrorNone;
    if (link.sent() && !link.sent_check()) {
      counts.tokens +=
          link::LinkToken(protocol::Token::from_bits(link.sent_token().bits())).is_routed();
    }
    send_edges(cable, time);
  }
}

void Cabling::send_edges(WireCable& cable, Picoseconds time) {
  if (const uint8_t moved = cable.driven ^ ports_.link_out[cable.link]; moved != 0) {
    cable.driven ^= moved;
    counts_[cable.link].transitions += std::popcount(moved);
    cable.inverted &= ~moved;  // A disturbed wire is back at its driver's level after this edge.
    if (cable.edges_to_drop > 0) {
      --cable.edges_to_drop;
      cable.inverted ^= moved & -moved;
    }
  }
  if (cable.cuts > 0) return;
  for (unsigned moving = cable.driven ^ cable.inverted ^ cable.carried; moving != 0;
       moving &= moving - 1) {
    const unsigned wire = std::countr_zero(moving);
    const Picoseconds late = cable.jitter == 0 ? 0 : random_() % (cable.jitter + 1);
    sent_.push_back({time + cable.delay + cable.skews[wire] + late, cable.far, Arrival::Kind::kEdge,
                     static_cast<uint16_t>(1 << wire)});
    cable.carried ^= 1 << wire;
  }
}

Picoseconds Cabling::next_event() const {
  return std::min(expected_.empty() ? kNever : expected_.top().time,
                  faults_.empty() ? kNever : faults_.back().time);
}

bool Cabling::has_tokens_to_enter() const {
  return std::ranges::any_of(token_cables_, [&](const TokenCable& cable) {
    return !cable.arrived.empty() && ports_.parallel_in_ready[cable.port] != 0;
  });
}

void Cabling::host_send(protocol::Token token) {
  token_cables_.front().arrived.push_back(token.bits());
}

std::optional<protocol::Token> Cabling::host_receive() {
  host_has_packet_ = false;
  if (for_host_.empty()) return std::nullopt;
  const protocol::Token token = for_host_.front();
  for_host_.pop_front();
  return token;
}

}  // namespace weft::harness
