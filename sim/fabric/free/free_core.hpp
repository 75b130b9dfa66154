// A processor switch running free: it moves every token that can move.
#pragma once

#include <array>
#include <optional>

#include "sim/fabric/node.hpp"

namespace weft::fabric {

class FreeCore final : private model::OpenRoutes {
 public:
  FreeCore(Node& node, unsigned processor);
  FreeCore(const FreeCore&) = delete;
  FreeCore& operator=(const FreeCore&) = delete;

  void settle();
  // Whether a packet is on its way up or down.
  bool is_busy() const;
  bool has_more_to_send() const { return reply_ || attached_.core().senders() != 0; }

 private:
  // The channel ends are sources 0 and up, and the servers come after them.
  static constexpr unsigned kServer = model::kMaxChanends;

  struct Source {
    bool open = false;
    std::optional<unsigned> link;  // none while a packet is dropped
  };
  struct Uplink {
    bool held = false;
    unsigned source = 0;  // of its last packet
    protocol::Address destination;
  };
  struct Downlink {
    std::optional<AttachedCore::Sink> sink;  // none before the header
    std::uint8_t channel = 0;
  };

  void take_from(unsigned end) override;
  void deliver_from(unsigned link) override { deliver(link); }

  std::size_t room_to_send(unsigned source, protocol::Address destination, unsigned network);
  void send(unsigned source, std::span<const Token> tokens);
  bool send_packet(unsigned end);
  bool open_up(unsigned source, protocol::Address destination, unsigned network);
  bool is_drained(unsigned link) const;
  void step_chanends();
  void step_reply();
  bool step_down(unsigned link);
  bool deliver(unsigned link);
  bool open_down(unsigned link, std::uint8_t channel);
  void serve(AttachedCore::Sink sink, Token token);
  unsigned held_downlinks() const {
    return switch_.held_outputs() >> port_of(0) & ((1U << links()) - 1);
  }
  unsigned links() const { return switch_.layout().links_per_core; }
  unsigned port_of(unsigned link) const {
    return switch_.layout().processor_link(processor_, link);
  }

  Node& node_;
  Switch& switch_;
  AttachedCore& attached_;
  unsigned processor_;
  std::array<Source, kServer + 1> sources_;
  std::array<Uplink, WEFT_PROCESSOR_LINKS> uplinks_;
  std::array<Downlink, WEFT_PROCESSOR_LINKS> downlinks_;
  unsigned first_chanend_ = 0;  // the one after the last to get a link
  unsigned first_downlink_ = 0;

  bool serving_ = false;
  unsigned reply_network_ = 0;
  std::optional<ServerReply> reply_;
  Stores stores_;
};

}  // namespace weft::fabric
