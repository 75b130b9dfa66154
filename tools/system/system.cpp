#include "tools/system/system.hpp"

#include <bit>

namespace weft::system {

unsigned Hardware::processor_bits() const { return std::bit_width(cores() - 1); }

std::vector<CoreLocation> System::cores() const {
  std::vector<CoreLocation> all;
  for (unsigned node = 0; node < nodes.size(); ++node) {
    for (unsigned core = 0; core < nodes[node].hardware.cores(); ++core) {
      all.push_back({node, core, static_cast<std::uint16_t>(nodes[node].straps.node_id + core)});
    }
  }
  return all;
}

std::optional<Port> System::far_end(Port port) const {
  for (const Link& link : links) {
    if (link.ends[0] == port) return link.ends[1];
    if (link.ends[1] == port) return link.ends[0];
  }
  return std::nullopt;
}

}  // namespace weft::system
