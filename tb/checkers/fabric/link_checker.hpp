// Lock step of one NRZ link: its wires, its credit, its buffer and its recovery.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "sim/fabric/node.hpp"
#include "tb/checkers/fabric/link_extras.hpp"
#include "tb/checkers/fabric/verdict.hpp"
#include "tb/checkers/fabric/wire_monitors.hpp"

namespace weft::checkers {

class LinkChecker {
 public:
  using Trace = trace::fabric::LinkTrace;

  LinkChecker(fabric::Node& node, unsigned port);

  // Whether this sample needs the two halves below, which come before and after the switch's.
  bool is_active(const Trace& trace, link::Wires in, link::Wires out) const {
    return busy_ || trace.bits() != quiet_trace_ || in != receiver_.wires() ||
           out != transmitter_.wires() || state().compat != was_compat_;
  }
  void receive_half(std::uint64_t cycle, const Trace& trace, link::Wires in);
  void send_half(std::uint64_t cycle, const Trace& trace, link::Wires out);

  // Between the link and the switch.
  protocol::TokenQueue& buffer() { return buffer_; }
  const protocol::TokenQueue& buffer() const { return buffer_; }
  void accept(Token token) { unsent_.push_back(token); }
  bool could_accept() const;

  void write(std::uint64_t cycle, std::uint32_t xlink);

  void find_delays(std::uint64_t cycle, Delays& delays) const;
  std::uint64_t last_event() const { return last_event_; }
  // Whether the far end may still hold a closed packet, as far as this end can know.
  bool may_be_undrained(std::uint64_t cycle) const {
    // The PROBE that follows a closer starts a token gap after that has left the wires.
    const std::uint64_t next_token = transmitter_.last_transition() + settings_.token_gap();
    return questions_.is_open() || !unsent_.empty() || transmitter_.busy() ||
           cycle <= std::max(last_event_, next_token) + kLag;
  }

 private:
  struct Write {
    std::uint32_t value = 0;
    std::uint64_t cycle = 0;
  };
  struct DueTeardown {
    bool by_lreset = false;
    std::uint64_t cycle = 0;
  };

  const fabric::LinkProtocol::State& state() const { return end_.protocol.state(); }
  link::Code code() const { return link::code_of_xlink(end_.code_bits); }
  int free_places() const { return static_cast<int>(depth_ - buffer_.size() - held_back_.size()); }

  bool has_extras() const { return !state().compat && !state().recovering; }
  std::uint64_t closers_gone(int slack) const;

  void restart_extras();
  void apply_write(std::uint64_t cycle);
  void follow_levels(std::uint64_t cycle, const Trace& trace);
  void follow_listening(std::uint64_t cycle, const Trace& trace, bool new_code);
  void check_arrival(std::uint64_t cycle, const Trace& trace);
  fabric::LinkProtocol::Arrival receive(std::uint64_t cycle, link::LinkToken token,
                                        fabric::LinkProtocol::Arrival rtl);
  bool receive_check_part(link::LinkToken token);
  void buffer_token(Token token);
  void pass_on_held();
  void check_error(std::uint64_t cycle, trace::fabric::LinkError error);
  void check_teardown(std::uint64_t cycle, const Trace& trace);
  void check_sent(std::uint64_t cycle, link::LinkToken token, bool traced_as_check);
  void check_routed(Token token);
  bool may_send_hardware(std::uint64_t cycle, link::LinkToken token) const;
  void check_discarded();

  fabric::LinkEnd& end_;
  const system::PortSettings& settings_;
  unsigned depth_;
  unsigned timeout_;
  TransmitMonitor transmitter_;
  ReceiveMonitor receiver_;
  protocol::TokenQueue buffer_;
  protocol::Tokens held_back_;
  protocol::TokenQueue unsent_;
  PacketCheck sent_check_;
  PacketCheck received_check_;
  DrainQuestions questions_;
  std::uint64_t closers_buffered_ = 0;

  std::optional<Write> write_;  // The link acts on it some cycles after the switch.
  std::optional<DueTeardown> due_teardown_;
  std::uint64_t recovered_ = 0;  // the cycle in which it last left recovery
  bool was_compat_ = false;
  bool listening_ = false;
  std::optional<std::uint64_t> first_credit_;  // the latest grant while none was outstanding
  std::optional<std::uint64_t> last_error_;
  std::optional<std::uint64_t> unexplained_hunt_;
  bool cleaning_ = false;
  bool may_clean_ = false;  // by PROBE or DRAINED, until the next routed token
  bool torn_down_ = false;  // and no routed token has been sent since
  std::uint64_t last_credit_ = 0;
  std::uint64_t last_routed_ = 0;
  std::uint64_t last_event_ = 0;

  bool busy_ = true;
  std::uint64_t quiet_trace_ = 0;
};

}  // namespace weft::checkers
