#include "tools/host/fabric_limits.hpp"

#include <algorithm>
#include <optional>

#include "sw/runtime/include/weft/protocol.h"
#include "tools/system/routes.hpp"
#include "tools/system/switch_settings.hpp"

namespace weft::host {
namespace {

// The links by which a node sends to the host, and the node that they lead to.
struct HopToHost {
  unsigned links = 0;
  std::optional<unsigned> next;
};

unsigned direction_of_bit(const system::Node& node, unsigned bit) {
  return node.straps.directions >> (4 * bit) & 0xFU;
}

unsigned direction_to_host(const system::System& system, const system::Node& node) {
  return direction_of_bit(node, system::routing_bit(node.straps.node_id, system.host_core_id));
}

std::vector<HopToHost> hops_to_host(const system::System& system) {
  std::vector<HopToHost> hops(system.nodes.size());
  for (const system::Link& link : system.links) {
    for (const unsigned side : {0U, 1U}) {
      const system::Port port = link.ends[side];
      const system::Node& node = system.nodes[port.node];
      const system::Straps::Link& straps = node.straps.links[port.link];
      const system::PortSettings settings{straps.slink, straps.xlink, 0};
      if (settings.network() != 0 || !settings.enabled() ||
          settings.direction() != direction_to_host(system, node)) {
        continue;
      }
      ++hops[port.node].links;
      hops[port.node].next = link.ends[1 - side].node;
    }
  }
  return hops;
}

}  // namespace

std::vector<uint32_t> host_ways(const system::System& system) {
  const std::vector<HopToHost> hops = hops_to_host(system);
  std::vector<uint32_t> ways(system.nodes.size());
  for (unsigned index = 1; index < ways.size(); ++index) {
    unsigned links = std::max(hops[index].links, 1U);
    for (auto node = hops[index].next; node && *node != 0 && links > 1; node = hops[*node].next) {
      links = std::clamp(hops[*node].links, 1U, links);
    }
    ways[index] = links << WEFT_HOST_WAY_LINKS_SHIFT;

    const system::Node& node = system.nodes[index];
    for (unsigned bit = node.hardware.processor_bits(); bit < system::kAddressBits; ++bit) {
      if (direction_of_bit(node, bit) == direction_to_host(system, node)) {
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

}  // namespace weft::host
