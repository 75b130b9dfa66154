// A node running free.
#pragma once

#include <cstdint>
#include <deque>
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

  // Say where something may be able to move: a core has run, or a link's far end has acted.
  void stir_core(unsigned processor) {
    due_ |= PortSet{1} << switch_.layout().processor_link(processor, 0);
  }
  void stir_link(unsigned port) { due_ |= PortSet{1} << port; }

  // Moves tokens until none can move. Returns the system links whose far ends may now be able to.
  PortSet settle(std::uint64_t cycle);

  // Whether a packet is on its way to or from a core.
  bool is_busy(unsigned processor) const { return cores_[processor].is_busy(); }

  // When a link will next act by itself.
  std::optional<std::uint64_t> alarm() const { return alarm_; }

 private:
  struct Waiter {
    unsigned port = 0;
    std::optional<protocol::Header> header;  // none if it has to be read again
    PortSet candidates = 0;
  };

  void note_moved(unsigned input, std::optional<unsigned> output);
  void step_input(unsigned port);
  std::optional<unsigned> output_for(protocol::Address destination, PortSet candidates);
  bool route(Waiter& waiter);
  void step_beyond(unsigned port);
  void step_control_port();
  void stir_all();

  Node node_;
  Switch& switch_;
  std::uint64_t cycle_ = 0;
  std::optional<std::uint64_t> alarm_;
  PortSet touched_ = 0;
  std::deque<FreeCore> cores_;
  std::vector<FreeLink> links_;
  ControlReader control_reader_;
  std::vector<Waiter> waiting_;  // inputs with a header, oldest first
  PortSet waiting_ports_ = 0;
  PortSet due_ = 0;  // ports at which the link, the core or the control port may be able to act
  bool watches_codes_ = true;  // A change of code may be pending.
};

}  // namespace weft::fabric
