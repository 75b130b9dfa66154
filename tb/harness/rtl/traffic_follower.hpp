// Tells what a node's packets do, from its traces alone, so that it needs no golden model.
#pragma once

#include <deque>
#include <vector>

#include "sim/model/thread.hpp"
#include "sim/model/traffic.hpp"
#include "tb/harness/rtl/verilated_node.hpp"
#include "tools/protocol/packet.hpp"
#include "tools/system/switch_settings.hpp"

namespace weft::harness {

// Nodes run on several threads, so each keeps its events until the engine collects them.
class TrafficFollower final : private model::PacketObserver {
 public:
  TrafficFollower(const system::Node& description, unsigned first_core, VerilatedNode& rtl);
  TrafficFollower(const TrafficFollower&) = delete;
  TrafficFollower& operator=(const TrafficFollower&) = delete;

  // In every cycle out of reset: each core, and then the switch. `thread` is the one that the
  // core's trace shows as retiring.
  void follow_core(unsigned core, const model::Thread& thread);
  void follow_switch();
  void reset();

  // With no observer the events are dropped.
  void hand_over(model::PacketObserver* observer);

 private:
  struct Core {
    model::Traffic traffic;
    std::array<uint32_t, model::kMaxChanends> destinations{};                 // as SETD left them
    std::array<std::deque<uint8_t>, WEFT_PROCESSOR_LINKS> channels_coming{};  // by down link
  };
  struct Port {
    protocol::Tokens header;   // of the packet that is entering
    uint32_t destination = 0;  // of the last whole header
    bool is_leaving = false;   // A packet has begun to leave.
  };

  void note(const model::PacketEvent& event) override { events_.push_back(event); }
  void follow_instruction(unsigned core, const model::Thread& thread);
  void follow_down_link(unsigned core);
  uint8_t take_channel(unsigned core, unsigned link);
  void follow_link(unsigned number);
  void follow_port(unsigned number);

  uint16_t node_id_;
  unsigned first_core_;
  system::Layout layout_;
  VerilatedNode& rtl_;
  const NodePorts& traces_;
  std::vector<Core> cores_;
  std::vector<Port> ports_;
  std::vector<model::PacketEvent> events_;
};

}  // namespace weft::harness
