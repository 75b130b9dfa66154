// A node running free, which is with no RTL to follow. Only the ports at which something has
// changed are visited: those are *stirred*.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "sim/fabric/free/agenda.hpp"
#include "sim/fabric/free/free_core.hpp"
#include "sim/fabric/free/free_link.hpp"

namespace weft::fabric {

class FreeNode {
 public:
  // It puts itself on the agenda, as `number`, whenever a neighbour gives it something to do.
  FreeNode(const system::Node& description, unsigned number, Agenda& agenda);
  FreeNode(const FreeNode&) = delete;
  FreeNode& operator=(const FreeNode&) = delete;

  Node& node() { return node_; }
  const Node& node() const { return node_; }
  void connect(unsigned port, FreeNode& far, unsigned far_port);
  const FreeLink& link(unsigned port) const { return links_[port]; }

  // Something may be able to move, because a core has run.
  void stir_core(unsigned processor) {
    due_ |= PortSet{1} << switch_.layout().processor_link(processor, 0);
  }

  // Moves tokens until none can move.
  void settle(std::uint64_t cycle);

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

  struct LinkPort {
    FreeNode* node = nullptr;
    unsigned port = 0;
  };

  void stir_far_end(unsigned port);
  std::size_t send_many(unsigned port, const TokenBuffer& buffer);
  void drain_output(unsigned port);
  void open(unsigned port, const protocol::Header& header, std::optional<unsigned> output);
  void offer_room(unsigned input);
  void step_input(unsigned port);
  bool seek_route(unsigned port);
  bool pass_on(unsigned port);
  void route_waiters();
  std::optional<unsigned> output_for(protocol::Address destination, PortSet candidates);
  bool route(Waiter& waiter);
  void step_beyond(unsigned port);
  void step_control_port();
  void stir_all();

  // What every visit needs comes first, in one line of the host's cache.
  std::uint64_t cycle_ = 0;
  PortSet due_ = 0;  // ports at which the link, the core or the control port may be able to act
  PortSet waiting_ports_ = 0;
  unsigned number_;
  unsigned link_count_;
  bool watches_codes_ = true;  // A change of code may be pending.
  Agenda& agenda_;

  std::vector<Waiter> waiting_;  // inputs with a header, oldest first
  std::vector<FreeLink> links_;
  std::vector<LinkPort> far_ends_;  // of those
  Node node_;
  Switch& switch_;
  std::deque<FreeCore> cores_;
  ControlReader control_reader_;
  std::optional<std::uint64_t> alarm_;
};

}  // namespace weft::fabric
