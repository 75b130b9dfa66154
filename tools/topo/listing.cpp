#include <fmt/format.h>

#include <map>

#include "tools/system/routes.hpp"
#include "tools/system/switch_settings.hpp"
#include "tools/topo/topo.hpp"

namespace weft::topo {
namespace {

struct Attachment {
  const system::Link* link = nullptr;
  system::Port far;
};

std::string list_node(const system::System& system, unsigned index,
                      const std::map<unsigned, Attachment>& attachments) {
  const system::Straps& straps = system.nodes[index].straps;
  std::string text = fmt::format("node {}: id = {:#06x}\n", index, straps.node_id);
  std::map<unsigned, unsigned> neighbours;  // by direction
  for (const auto& [number, attachment] : attachments) {
    const system::PortSettings port{straps.links[number].slink, straps.links[number].xlink, 0};
    neighbours[port.direction()] = attachment.far.node;
    text += fmt::format("  link {} to node {} link {}: {}, network {}, direction {}", number,
                        attachment.far.node, attachment.far.link, code_name(*attachment.link),
                        port.network(), port.direction());
    if (attachment.link->code) {
      text += fmt::format(", gaps {} and {}", port.symbol_gap(), port.token_gap());
    }
    text += '\n';
  }
  if (index == system.host().node)
    text += fmt::format("  link {} to the host{}\n", system.host().link,
                        system.host_core_id == WEFT_HOST_CORE_ID
                            ? ""
                            : fmt::format(", whose ID is {:#06x}", system.host_core_id));

  std::vector<std::string> routes;
  for (unsigned bit = 0; bit < system::kAddressBits; ++bit) {
    const auto next = neighbours.find(straps.directions >> (4 * bit) & 0xFU);
    if (next == neighbours.end()) continue;
    routes.push_back(bit == system::routing_bit(straps.node_id, system.host_core_id)
                         ? fmt::format("host = {}", next->second)
                         : fmt::format("bit{} = {}", bit, next->second));
  }
  return routes.empty() ? text
                        : text + fmt::format("  routes = {{ {} }}\n", fmt::join(routes, ", "));
}

}  // namespace

std::string list_routes(const system::System& system) {
  std::vector<std::map<unsigned, Attachment>> attachments(system.nodes.size());
  for (const system::Link& link : system.links) {
    for (const unsigned side : {0U, 1U}) {
      attachments[link.ends[side].node][link.ends[side].link] = {&link, link.ends[1 - side]};
    }
  }
  std::string text;
  for (unsigned node = 0; node < system.nodes.size(); ++node) {
    text += list_node(system, node, attachments[node]);
  }
  return text;
}

}  // namespace weft::topo
