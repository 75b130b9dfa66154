// Keeps the parts of a paused stream in order, which links side by side do not.
#include <algorithm>
#include <set>
#include <utility>

#include "tools/host/fabric_limits.hpp"
#include "tools/host/programs.hpp"
#include "tools/system/switch_settings.hpp"

namespace weft::host {
namespace {

// The runtime's own PAUSE is left out. It is sent only when streams hold all of the links.
bool sends_pause(const toolchain::Image& image) {
  return std::ranges::any_of(image.instructions(), [&](const auto& entry) {
    const auto& [address, instruction] = entry;
    return instruction.opcode == isa::Opcode::Outcti && instruction.immediate == WEFT_CT_PAUSE &&
           !is_runtimes_pause(image, address);
  });
}

// The ends of the links that share a direction and a network with a lower link of their node.
std::vector<system::Port> spare_ports(const system::System& system) {
  std::vector<system::Port> spare;
  for (unsigned node = 0; node < system.nodes.size(); ++node) {
    std::set<std::pair<unsigned, unsigned>> taken;
    const std::vector<system::Straps::Link>& links = system.nodes[node].straps.links;
    for (unsigned link = 0; link < links.size(); ++link) {
      const system::PortSettings settings{links[link].slink, links[link].xlink, 0};
      if (settings.enabled() && !taken.emplace(settings.direction(), settings.network()).second) {
        spare.push_back({node, link});
      }
    }
  }
  return spare;
}

}  // namespace

bool is_runtimes_pause(const toolchain::Image& image, uint32_t address) {
  const toolchain::Symbol* function = image.function_at(address);
  return function != nullptr && function->name == "__weft_send_in_parts";
}

void Programs::keep_streams_in_order(system::System& system) {
  const std::vector<system::Port> spare = spare_ports(system);
  if (spare.empty() ||
      std::ranges::none_of(files_, [](const auto& file) { return sends_pause(file.second); })) {
    return;
  }
  // No generated route has direction 0.
  for (const system::Port port : spare) {
    system.nodes[port.node].straps.links[port.link].slink &= ~(0xFU << WEFT_SLINK_DIRECTION);
  }
  const std::vector<uint32_t> ways = host_ways(system);
  const std::vector<system::CoreLocation> locations = system.cores();
  for (unsigned core = 0; core < cores_.size(); ++core) {
    cores_[core].block.host_way = ways[locations[core].node];
  }
}

}  // namespace weft::host
