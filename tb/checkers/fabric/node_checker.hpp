// Lock step of one node: its cores, switches and links. It needs nothing from any other node.
#pragma once

#include <cstdint>
#include <deque>
#include <span>

#include "tb/checkers/fabric/attached_core_checker.hpp"
#include "tb/checkers/fabric/link_checker.hpp"
#include "tb/checkers/fabric/switch_checker.hpp"

namespace weft::checkers {

// Views of the RTL's ports, which must stay valid as long as the checker.
struct NodeTraces {
  // By core.
  std::span<const trace::core::CoreTrace> cores;
  std::span<const trace::resource::ResourceTrace> resources;
  std::span<const trace::channel::ChanendTrace> chanends;
  std::span<const trace::channel::ServerTrace> servers;
  std::vector<CorePins> pins;

  const trace::fabric::SwitchTrace* system_switch = nullptr;
  std::span<const trace::fabric::PortTrace> ports;

  // By NRZ link. The incoming wires are those that the last edge sampled.
  std::span<const trace::fabric::LinkTrace> links;
  std::span<const std::uint8_t> wires_in;
  std::span<const std::uint8_t> wires_out;
};

// Every call may throw Mismatch.
class NodeChecker {
 public:
  NodeChecker(fabric::Node& node, const NodeTraces& traces);

  // After each rising edge, counted from reset. Cycles in which the node is idle may be left out.
  void step(std::uint64_t cycle);

  // When the run ends: a token may still be on its way, but none may have stopped for no reason.
  void check_at_end();

  // When nothing more can happen in the RTL: nothing may be left that could move.
  void check_at_rest() const;

 private:
  void step_switch(std::uint64_t cycle);
  void step_without_switch();
  void look_beyond_outputs();
  void check_entered(unsigned port, Token token);
  void pass_on(unsigned port, Token token);
  void act(std::uint64_t cycle);
  std::optional<Token> next_for_switch(unsigned port) const;
  bool could_take(unsigned port) const;
  Delays find_delays(std::uint64_t cycle) const;
  void audit();

  fabric::Node& node_;
  const system::Layout& layout_;
  NodeTraces traces_;
  std::deque<AttachedCoreChecker> cores_;
  std::vector<LinkChecker> links_;
  SwitchChecker switch_;
  std::uint64_t cycle_ = 0;
  unsigned id_tokens_dropped_ = 0;  // of the host's packet, by a node with no switch
  unsigned steps_since_audit_ = 0;
  Delays delays_;  // at the last audit
};

}  // namespace weft::checkers
