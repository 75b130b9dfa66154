#include "tools/system/switch_settings.hpp"

#include <fmt/core.h>

namespace weft::system {

PortKind Layout::kind_of(unsigned port) const {
  if (port < system_links) return PortKind::kSystemLink;
  return port < control_port() ? PortKind::kProcessorLink : PortKind::kControlPort;
}

unsigned Layout::number_of(unsigned port) const {
  if (port < system_links) return port;
  return port < control_port() ? WEFT_PROCESSOR_LINKS * core_of(port) + link_of(port) : 0;
}

std::string Layout::name_of(unsigned port) const {
  if (port < system_links) return fmt::format("link {}", port);
  if (port == control_port()) return "the control port";
  return fmt::format("processor link {} of core {}", link_of(port), core_of(port));
}

Settings::Settings(const Layout& layout, const Straps& straps)
    : node_id(straps.node_id & ~layout.processor_mask),
      directions(straps.directions),
      ports(layout.ports()),
      processor_stopped(layout.processors) {
  for (unsigned port = 0; port < straps.links.size(); ++port) {
    write_slink(layout, port, straps.links[port].slink);
    write_xlink(layout, port, straps.links[port].xlink);
  }
}

void Settings::write_slink(const Layout& layout, unsigned port, std::uint32_t value) {
  std::uint32_t kept = 3U << WEFT_SLINK_NETWORK;
  if (port < layout.system_links) kept |= 0xFU << WEFT_SLINK_DIRECTION | 1U << WEFT_SLINK_COMPAT;
  ports[port].slink = value & kept;
}

void Settings::write_xlink(const Layout& layout, unsigned port, std::uint32_t value) {
  std::uint32_t kept = 1U << WEFT_XLINK_ENABLE;
  if (port < layout.nrz_links) {
    kept |= kXlinkCodeBits | PortSettings::kGapMask << WEFT_XLINK_SYMBOL_GAP |
            PortSettings::kGapMask << WEFT_XLINK_TOKEN_GAP;
  }
  ports[port].xlink = value & kept;
}

}  // namespace weft::system
