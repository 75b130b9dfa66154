// A node running free.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/fabric/free/free_core.hpp"
#include "sim/fabric/free/free_link.hpp"

namespace weft::fabric {

class FreeNode {
 public:
  explicit FreeNode(const system::Node& description);
  FreeNode(const FreeNode&) = delete;
  FreeNode& operator=(const FreeNode&) = delete;

  Node& node() { return node_; }
  const Node& node() const { return node_; }
  FreeLink& link(unsigned port) { return links_[port]; }
  const FreeLink& link(unsigned port) const { return links_[port]; }

  // Moves tokens until none can move. Returns the system links whose far ends may now be able to.
  PortSet settle(std::uint64_t cycle);

  // Whether tokens wait for a core to make room for them.
  bool waits_for_cores() const;

  // When a link will next act by itself.
  std::optional<std::uint64_t> alarm() const { return alarm_; }

 private:
  bool step_switch();
  std::optional<unsigned> output_for(protocol::Address destination, PortSet candidates);
  bool route_waiting();
  void note_room(unsigned port);
  bool step_control_port();

  Node node_;
  Switch& switch_;
  std::uint64_t cycle_ = 0;
  std::optional<std::uint64_t> alarm_;
  PortSet touched_ = 0;
  std::vector<FreeCore> cores_;
  std::vector<FreeLink> links_;
  ControlReader control_reader_;
  std::vector<unsigned> waiting_;  // inputs with a header, oldest first
};

}  // namespace weft::fabric
