// The ports of a system switch, and what software has written to its registers.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "tools/system/system.hpp"

namespace weft::system {

// In the order of SLINK's field for the kind of a route's output.
enum class PortKind : std::uint8_t { kSystemLink, kProcessorLink, kControlPort };

// Ports are numbered: system links, then each processor's links, then the control port.
struct Layout {
  explicit Layout(const Hardware& hardware)
      : nrz_links(hardware.links),
        system_links(hardware.system_links()),
        processors(hardware.cores()),
        links_per_core(hardware.processor_links),
        processor_mask((1U << hardware.processor_bits()) - 1) {}

  unsigned processor_link(unsigned processor, unsigned link) const {
    return system_links + links_per_core * processor + link;
  }
  unsigned control_port() const { return processor_link(processors, 0); }
  unsigned ports() const { return control_port() + 1; }

  PortKind kind_of(unsigned port) const;
  // Among the ports of its kind. Each core takes four numbers, however many links it has.
  unsigned number_of(unsigned port) const;
  // Of a processor link: its core, and which of that core's links it is.
  unsigned core_of(unsigned port) const { return (port - system_links) / links_per_core; }
  unsigned link_of(unsigned port) const { return (port - system_links) % links_per_core; }
  std::string name_of(unsigned port) const;

  unsigned nrz_links;
  unsigned system_links;
  unsigned processors;
  unsigned links_per_core;
  unsigned processor_mask;  // the bits of a core address that pick the processor
};

constexpr bool has_bit(std::uint64_t value, unsigned bit) { return (value >> bit & 1U) != 0; }

struct PortSettings {
  std::uint32_t slink = 0;  // or PLINK. The control port has the network of the request it serves.
  std::uint32_t xlink = 0;
  std::uint32_t xstatic = 0;

  unsigned network() const { return slink >> WEFT_SLINK_NETWORK & 3U; }
  unsigned direction() const { return slink >> WEFT_SLINK_DIRECTION & 0xFU; }
  bool enabled() const { return has_bit(xlink, WEFT_XLINK_ENABLE); }
  bool is_static() const { return has_bit(xstatic, WEFT_XSTATIC_ENABLE); }
  unsigned symbol_gap() const { return xlink >> WEFT_XLINK_SYMBOL_GAP & kGapMask; }
  unsigned token_gap() const { return xlink >> WEFT_XLINK_TOKEN_GAP & kGapMask; }

  static constexpr std::uint32_t kGapMask = (1U << WEFT_XLINK_SYMBOL_GAP) - 1;
};

inline constexpr std::uint32_t kXlinkCodeBits =
    1U << WEFT_XLINK_FIVE_WIRES | 1U << WEFT_XLINK_THREE_WIRES | 1U << WEFT_XLINK_ORDER;

struct Settings {
  Settings(const Layout& layout, const Straps& straps);

  // Each keeps only the bits that the port has.
  void write_slink(const Layout& layout, unsigned port, std::uint32_t value);
  void write_xlink(const Layout& layout, unsigned port, std::uint32_t value);

  std::uint16_t node_id;
  std::uint64_t directions;
  bool short_headers = false;
  std::uint32_t scratch = 0;
  std::uint16_t reference_divider = 0;
  std::array<std::uint32_t, 2> clocking{};  // PLL and clock divider: stored, and nothing more
  std::vector<PortSettings> ports;
  bool stopped = false;
  std::vector<bool> processor_stopped;
};

}  // namespace weft::system
