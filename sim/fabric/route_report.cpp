#include "sim/fabric/route_report.hpp"

#include <fmt/format.h>

namespace weft::fabric {
namespace {

class RouteReport {
 public:
  RouteReport(const system::System& system, unsigned index, const Node& node)
      : system_(system), index_(index), node_(node), switch_(node.system_switch()) {}

  std::vector<std::string> lines() const {
    std::vector<std::string> lines;
    for (unsigned port = 0; port < switch_.layout().ports(); ++port) {
      if (const std::optional<Switch::Route>& route = switch_.output(port).route) {
        lines.push_back(fmt::format("a route from {} for {} holds {}{}", name(route->input),
                                    name(route->destination), name(port), hindrance(port)));
      }
    }
    for (unsigned port = 0; port < switch_.layout().ports(); ++port) {
      if (switch_.input(port).junking) {
        lines.push_back(fmt::format("an unroutable packet from {} is being discarded", name(port)));
      }
      const std::optional<protocol::Header> header = switch_.waiting(port, switch_.form_of(port));
      if (!header || !header->address || switch_.input(port).tokens.empty()) continue;
      lines.push_back(fmt::format("a packet from {} for {} waits for {}", name(port),
                                  name(*header->address),
                                  names(switch_.candidates(port, *header))));
    }
    return lines;
  }

 private:
  std::string name(unsigned port) const {
    const system::Port here{index_, port};
    const std::string plain = switch_.layout().name_of(port);
    if (here == system_.host()) return plain + " (the host)";
    const std::optional<system::Port> far = system_.far_end(here);
    return far ? fmt::format("{} (node {})", plain, far->node) : plain;
  }

  std::string names(PortSet ports) const {
    std::vector<std::string> each;
    for (unsigned port = 0; port < switch_.layout().ports(); ++port) {
      if (system::has_bit(ports, port)) each.push_back(name(port));
    }
    return fmt::format("{}", fmt::join(each, " or "));
  }

  std::string name(protocol::Address address) const {
    if (address.core_id == system_.host_core_id) return "the host";
    for (const system::CoreLocation& core : system_.cores()) {
      if (core.core_id != address.core_id) continue;
      if (address.channel.is_control) return fmt::format("a control port of node {}", core.node);
      return fmt::format("channel end {} of node {} core {}", address.channel.value, core.node,
                         core.core);
    }
    return fmt::format("{:#010x}", address.id());
  }

  std::string_view hindrance(unsigned port) const {
    if (port >= switch_.layout().nrz_links) return "";
    const LinkProtocol::State& state = node_.link(port).protocol.state();
    if (state.recovering) return ", which is recovering";
    if (!state.greeted) return ", which has not sent HELLO";
    return state.credit == 0 ? ", which has no credit" : "";
  }

  const system::System& system_;
  unsigned index_;
  const Node& node_;
  const Switch& switch_;
};

}  // namespace

std::vector<std::string> describe_routes(const system::System& system, unsigned index,
                                         const Node& node) {
  return RouteReport(system, index, node).lines();
}

}  // namespace weft::fabric
