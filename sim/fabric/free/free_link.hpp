// One end of a system link running free. Tokens cross whole and at once, with credit and recovery
// as on the wires; what a real link repeats after a time-out is repeated when either end is written
// to.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/fabric/node.hpp"

namespace weft::fabric {

class FreeLink {
 public:
  FreeLink(Node& node, unsigned port, const std::uint64_t& cycle);

  void connect(FreeLink& far) { far_ = &far; }

  // Sends all that it can, and returns whether that was anything.
  bool step();

  // A quick test, which may say true when `step` would do nothing.
  bool may_send() const;
  bool owes_credit() const { return !is_parallel() && end().protocol.owes_credit(free_places()); }
  void grant_credit();

  // How many routed tokens it could send now, with nothing else to be done at either end.
  std::size_t free_credit() const;
  // A shortcut for what `step` would do one by one with such tokens. Only the last may be a closer.
  void send(std::span<const Token> tokens);

  // Acts on a value that has been written to XLINK.
  void write(std::uint32_t xlink);

  // When a change of code that is held pending will take effect, if no token crosses meanwhile.
  std::optional<std::uint64_t> code_change_cycle() const;
  void change_code_if_due();

  // For the order of packets on links side by side. The far buffer is looked at, with no PROBE.
  void note_packet(protocol::Address destination) { open_group_ = 1U << destination.group(); }
  bool may_hold(protocol::Address destination) {
    return closed_groups_ != 0 && far_buffer_may_hold(destination);
  }

  // For room in a parallel link, or to see it drained. Otherwise it only waits for credit.
  bool far_end_watches_buffer() const {
    return is_parallel() || (far_ != nullptr && far_->closed_groups_ != 0);
  }

  std::uint64_t tokens_sent() const { return tokens_sent_; }

 private:
  bool is_parallel() const { return end_ == nullptr; }
  LinkEnd& end() const { return *end_; }
  int free_places() const { return rx_depth_ - static_cast<int>(input_.size()); }
  bool far_buffer_may_hold(protocol::Address destination);
  bool step_parallel();
  Token take_from_switch();
  void cross(Token token);
  bool discard();
  std::optional<Token> next_token();
  void receive(Token token, std::uint32_t code_bits);
  void enter_recovery(bool by_lreset);
  void close_incoming_route();
  void allow_repeats();
  void note_damage() const;

  Node& node_;
  Switch& switch_;
  unsigned port_;
  const TokenBuffer& input_;  // the switch's, at that port
  const TokenBuffer& output_;
  int rx_depth_;
  LinkEnd* end_;                // null for a parallel link
  const std::uint64_t& cycle_;  // of this end's node
  FreeLink* far_ = nullptr;
  std::uint64_t last_activity_ = 0;
  std::uint64_t tokens_sent_ = 0;
  unsigned open_group_ = 0;  // Both have a bit for each group.
  unsigned closed_groups_ = 0;
  bool ask_written_ = false;
  bool may_repeat_ = true;
};

}  // namespace weft::fabric
