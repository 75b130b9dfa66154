#include "tools/host/fabric_limits.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "sw/runtime/include/weft/protocol.h"
#include "tools/system/routes.hpp"
#include "tools/system/switch_settings.hpp"

namespace weft::host {
namespace {

// The links of network 0 that leave a node in one direction.
struct Hop {
  unsigned links = 0;
  std::optional<unsigned> next;        // the node that they lead to
  system::Picoseconds token_time = 0;  // on the slowest
  system::Picoseconds delay = 0;
};
constexpr unsigned kDirections = 16;
using Hops = std::vector<std::array<Hop, kDirections>>;  // by node

unsigned direction_of_bit(const system::Node& node, unsigned bit) {
  return node.straps.directions >> (4 * bit) & 0xFU;
}

unsigned direction_to(const system::Node& node, uint16_t core_id) {
  return direction_of_bit(node, system::routing_bit(node.straps.node_id, core_id));
}

Hops find_hops(const system::System& system) {
  Hops hops(system.nodes.size());
  for (const system::Link& link : system.links) {
    for (const unsigned side : {0U, 1U}) {
      const system::Port port = link.ends[side];
      const system::Node& node = system.nodes[port.node];
      const system::Straps::Link& straps = node.straps.links[port.link];
      const system::PortSettings settings{straps.slink, straps.xlink, 0};
      if (settings.network() != 0 || !settings.enabled()) continue;
      const system::Picoseconds token_time =
          link.code ? node.period * link::token_clocks(*link.code, settings.symbol_gap(),
                                                       settings.token_gap())
                    : node.period + link.delay;
      Hop& hop = hops[port.node][settings.direction()];
      hop = {hop.links + 1, link.ends[1 - side].node, std::max(hop.token_time, token_time),
             std::max(hop.delay, link.delay)};
    }
  }
  return hops;
}

// How long the cores from `first` up to `end` take to get their releases, if all are sent at once:
// the longest way, and the longest queue for one link.
system::Picoseconds time_for_level(const system::System& system, const Hops& hops,
                                   const std::vector<system::CoreLocation>& cores, size_t first,
                                   size_t end) {
  constexpr unsigned kReleaseTokens = 9;  // header 3, END, two checks of 2, and one that cleans
  constexpr unsigned kCyclesInSwitch = 20;
  std::map<const Hop*, system::Picoseconds> queues;
  system::Picoseconds longest_way = 0;
  system::Picoseconds longest_queue = 0;
  for (size_t child = first; child < end; ++child) {
    system::Picoseconds way = 0;
    std::optional<unsigned> at = cores[(child - 1) / WEFT_BARRIER_FAN_OUT].node;
    // A program may set up its own routes, so these need not lead there.
    for (size_t left = hops.size(); at && *at != cores[child].node && left > 0; --left) {
      const system::Node& node = system.nodes[*at];
      const Hop& hop = hops[*at][direction_to(node, cores[child].core_id)];
      const system::Picoseconds sending = kReleaseTokens * hop.token_time;
      way += sending + hop.delay + kCyclesInSwitch * node.period;
      longest_queue = std::max(longest_queue, queues[&hop]);
      queues[&hop] += sending;
      at = hop.next;
    }
    longest_way = std::max(longest_way, way);
  }
  return longest_way + longest_queue;
}

}  // namespace

std::vector<uint32_t> host_ways(const system::System& system) {
  const Hops hops = find_hops(system);
  const auto direction_to_host = [&](unsigned node) {
    return direction_to(system.nodes[node], system.host_core_id);
  };
  const auto hop_to_host = [&](unsigned node) { return hops[node][direction_to_host(node)]; };
  std::vector<uint32_t> ways(system.nodes.size());
  for (unsigned index = 1; index < ways.size(); ++index) {
    unsigned links = std::max(hop_to_host(index).links, 1U);
    for (auto node = hop_to_host(index).next; node && *node != 0 && links > 1;
         node = hop_to_host(*node).next) {
      links = std::clamp(hop_to_host(*node).links, 1U, links);
    }
    ways[index] = links << WEFT_HOST_WAY_LINKS_SHIFT;

    const system::Node& node = system.nodes[index];
    for (unsigned bit = node.hardware.processor_bits(); bit < system::kAddressBits; ++bit) {
      if (direction_of_bit(node, bit) == direction_to_host(index)) {
        ways[index] |= 1U << bit;
      }
    }
  }
  return ways;
}

// sw/runtime/fabric/turns.h gives the reasons.
uint32_t most_request_bytes(const system::System& system) {
  constexpr unsigned kSmallestGrant = 8;   // A buffer with less room than this counts as full.
  constexpr unsigned kRequestTokens = 16;  // of a WRITEN with its header, besides the data
  const size_t cores = system.cores().size();
  if (cores <= WEFT_PERMITS || system.links.empty()) return UINT32_MAX;

  unsigned depth = UINT32_MAX;
  for (const system::Link& link : system.links) {
    if (!link.code) return 0;  // A parallel link has no buffer to speak of.
    for (const system::Port end : link.ends) {
      depth = std::min(depth, system.nodes[end.node].hardware.rx_depth);
    }
  }
  const size_t share = (depth - kSmallestGrant) / cores;
  return share > kRequestTokens ? (share - kRequestTokens) / 4 * 4 : 0;
}

system::Picoseconds barrier_release_time(const system::System& system) {
  // From a timed thread's release to its last child's, among seven other threads.
  constexpr unsigned kCyclesToPassOn = 256;
  const std::vector<system::CoreLocation> cores = system.cores();
  if (cores.size() <= 2) return 0;  // The one release has left before any other packet.

  const Hops hops = find_hops(system);
  const system::Picoseconds period =
      std::ranges::max(system.nodes, {}, &system::Node::period).period;
  system::Picoseconds time = 0;
  for (size_t first = 1; first < cores.size();) {
    const size_t next_level = first * WEFT_BARRIER_FAN_OUT + 1;
    time += kCyclesToPassOn * period +
            time_for_level(system, hops, cores, first, std::min(next_level, cores.size()));
    first = next_level;
  }
  return time;
}

}  // namespace weft::host
