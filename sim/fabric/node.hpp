// The golden model of one node: its cores, and the switches and servers between them and its links.
// A Network (network.hpp) runs it free.
#pragma once

#include <bit>
#include <vector>

#include "sim/fabric/attached_core.hpp"
#include "sim/fabric/control_port.hpp"

namespace weft::fabric {

class Node {
 public:
  // Its cores are started, with empty RAM, unless the straps say to boot from a link.
  explicit Node(const system::Node& description);

  const system::Hardware& hardware() const { return hardware_; }
  unsigned cores() const { return cores_.size(); }
  model::Core& core(unsigned index) { return cores_[index].core(); }
  const model::Core& core(unsigned index) const { return cores_[index].core(); }
  AttachedCore& attached(unsigned index) { return cores_[index]; }
  Switch& system_switch() { return switch_; }
  const Switch& system_switch() const { return switch_; }
  LinkEnd& link(unsigned index) { return links_[index]; }
  const LinkEnd& link(unsigned index) const { return links_[index]; }

  // Carries out a request, and readies the switch for its reply.
  ControlAnswer act(const ControlRequest& request);

  // The lowest of these outputs that a new route could take. A link in recovery is busy.
  std::optional<unsigned> lowest_free(PortSet outputs) const {
    for (outputs &= ~switch_.held_outputs(); outputs != 0; outputs &= outputs - 1) {
      const unsigned port = std::countr_zero(outputs);
      if (port >= hardware_.links || !links_[port].protocol.state().recovering) return port;
    }
    return std::nullopt;
  }

  // The processor links up which a packet may leave a core, as a set of link numbers.
  unsigned uplinks(unsigned processor, protocol::Address destination, unsigned network) const;

 private:
  system::Hardware hardware_;
  Switch switch_;
  std::vector<LinkEnd> links_;  // the NRZ links
  std::vector<AttachedCore> cores_;
};

}  // namespace weft::fabric
