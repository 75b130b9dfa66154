#include "tb/harness/report/packet_ledger.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "sw/runtime/include/weft/protocol.h"
#include "tools/protocol/packet.hpp"

namespace weft::harness {
namespace {

// More than the buffers of a route can hold. Only packets that will never be seen to arrive pile
// up so far, such as those that static forwarding sends elsewhere.
constexpr size_t kMostOnTheirWay = size_t{1} << 12U;

bool has_links_side_by_side(const system::System& system) {
  std::set<std::tuple<unsigned, unsigned, unsigned>> seen;
  return std::ranges::any_of(system.links, [&](const system::Link& link) {
    const auto [low, high] = std::minmax(link.ends[0].node, link.ends[1].node);
    return !seen.emplace(low, high, link.network).second;
  });
}

// Servers and the host take packets too, but nobody tells of those.
bool arrivals_are_seen(protocol::Address address, uint16_t host_core_id) {
  return !address.channel.is_control && address.channel.value < WEFT_CHANNEL_MEMORY &&
         address.core_id != host_core_id;
}

}  // namespace

PacketLedger::PacketLedger(const system::System& system, Rules rules)
    : system_(system),
      rules_(std::move(rules)),
      cores_(system.cores()),
      has_faults_(!system.faults.empty()),
      can_overtake_(has_links_side_by_side(system)) {}

void PacketLedger::note(const model::PacketEvent& event) {
  using Kind = model::PacketEvent::Kind;
  if (event.kind == Kind::Discarded) return discard(event.sending.destination, event.core);
  if (has_faults_) return;

  const PacketSender sender{event.core, event.sending};
  if (event.kind == Kind::Opened) {
    open(sender);
  } else if (event.kind == Kind::Closed) {
    close(sender, event);
  } else if (event.kind == Kind::Damaged) {
    damage(event.core, event.link);
  } else if (event.kind == Kind::Cuts) {
    check_is_not_cut(destinations_[sender.sending.destination], sender);
  } else {
    const protocol::Address end{cores_[event.core].core_id,
                                protocol::Token::data(event.sending.end)};
    arrive(end.id(), event.digest);
  }
}

void PacketLedger::open(const PacketSender& sender) {
  const auto address = protocol::Address::from_id(sender.sending.destination);
  Destination& destination = destinations_[sender.sending.destination];
  if (arrivals_are_seen(address, system_.host_core_id)) {
    check_is_not_cut(destination, sender);
    if (destination.on_their_way.size() == kMostOnTheirWay) destination.on_their_way.pop_front();
  } else {
    destination.on_their_way.clear();
  }
  destination.on_their_way.push_back({sender});
  destination.latest = sender;

  const int ends = static_cast<int>(system_.nodes[cores_[sender.core].node].hardware.chanends);
  if (address.core_id == system_.host_core_id &&
      sender.sending.end + WEFT_RUNTIME_CHANENDS != ends) {
    latest_stranger_ = sender;
  }
}

void PacketLedger::close(const PacketSender& sender, const model::PacketEvent& event) {
  Destination& destination = destinations_[sender.sending.destination];
  std::deque<Packet>& packets = destination.on_their_way;
  const auto packet = std::find_if(packets.rbegin(), packets.rend(), [&](const Packet& candidate) {
    return candidate.sender.is_same_end(sender);
  });
  if (packet == packets.rend()) return;
  packet->digest = event.digest;

  if (event.paused && rules_.is_runtimes_pause(sender.core, sender.sending.pc)) {
    destination.cut = packet->sender;
    check_is_not_cut(destination, *destination.latest);  // It may be waiting already.
  } else if (destination.cut && destination.cut->is_same_end(sender)) {
    destination.cut.reset();
  }
}

void PacketLedger::check_is_not_cut(const Destination& destination, const PacketSender& sender) {
  if (!destination.cut || destination.cut->is_same_end(sender) || rules_.allow_reordering) return;
  report({PacketLoss::Kind::kCutInto, sender.sending.destination, destination.cut, sender});
}

// A packet does not say who sent it, so it is known by its tokens.
void PacketLedger::arrive(uint32_t id, uint32_t digest) {
  Destination& destination = destinations_[id];
  std::deque<Packet>& packets = destination.on_their_way;
  const auto packet = std::ranges::find(packets, digest, &Packet::digest);
  if (packet == packets.end()) return;  // a reply from hardware or the host

  if (can_overtake_ && !rules_.allow_reordering) {
    const auto has_same_sender = [&](const Packet& other) {
      return other.sender.is_same_end(packet->sender);
    };
    destination.ambiguous |= std::any_of(packet, packets.end(), [&](const Packet& other) {
      return other.digest == digest && !has_same_sender(other);
    });
    const auto earlier = std::find_if(packets.begin(), packet, has_same_sender);
    if (earlier != packet && !destination.ambiguous) {
      report({PacketLoss::Kind::kOvertaken, id, earlier->sender, packet->sender});
    }
  }
  packets.erase(packet);
  if (packets.empty()) destination.ambiguous = false;
}

void PacketLedger::discard(uint32_t id, unsigned core) {
  if (protocol::Address::from_id(id).is_null()) return;
  ++discards_;
  if (has_faults_) return;

  std::optional<PacketSender> sender;
  if (std::deque<Packet>& packets = destinations_[id].on_their_way; !packets.empty()) {
    sender = packets.front().sender;
    packets.pop_front();
  }
  if (!rules_.allow_discards) report({PacketLoss::Kind::kDiscarded, id, sender, {}, core});
}

void PacketLedger::damage(unsigned core, unsigned link) {
  if (rules_.allow_discards || rules_.expects_damage(core)) {
    has_faults_ = true;
  } else {
    report({.kind = PacketLoss::Kind::kDamaged, .sender = {}, .found_at = core, .link = link});
  }
}

void PacketLedger::note_refused_by_host() {
  ++discards_;
  if (has_faults_ || rules_.allow_discards) return;
  const protocol::Address host{system_.host_core_id, protocol::Token::data(WEFT_HOST_CHANNEL)};
  report({PacketLoss::Kind::kDiscarded,
          latest_stranger_ ? latest_stranger_->sending.destination : host.id(), latest_stranger_});
}

void PacketLedger::report(const PacketLoss& loss) {
  if (!loss_) loss_ = loss;
}

}  // namespace weft::harness
