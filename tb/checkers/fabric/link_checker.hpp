// Lock step of one NRZ link: its wires, its credit, its buffer and its recovery.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/fabric/node.hpp"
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
           out != transmitter_.wires();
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
  std::uint64_t transitions() const { return transmitter_.transitions() + receiver_.transitions(); }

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
  int free_places() const { return static_cast<int>(depth_ - buffer_.size()); }

  void apply_write(std::uint64_t cycle);
  void follow_levels(std::uint64_t cycle, const Trace& trace);
  void follow_listening(std::uint64_t cycle, const Trace& trace, bool new_code);
  void check_arrival(std::uint64_t cycle, const Trace& trace);
  void check_error(std::uint64_t cycle, trace::fabric::LinkError error);
  void check_teardown(std::uint64_t cycle, const Trace& trace);
  void check_sent(std::uint64_t cycle, link::LinkToken token);
  bool may_send_hardware(link::LinkToken token) const;
  void check_discarded();

  fabric::LinkEnd& end_;
  const system::PortSettings& settings_;
  unsigned depth_;
  unsigned timeout_;
  TransmitMonitor transmitter_;
  ReceiveMonitor receiver_;
  protocol::TokenQueue buffer_;
  protocol::TokenQueue unsent_;

  std::optional<Write> write_;  // The link acts on it some cycles after the switch.
  std::optional<DueTeardown> due_teardown_;
  bool listening_ = false;
  std::optional<std::uint64_t> last_error_;
  std::optional<std::uint64_t> unexplained_hunt_;
  bool cleaning_ = false;
  bool torn_down_ = false;  // and no routed token has been sent since
  std::uint64_t last_credit_ = 0;
  std::uint64_t last_event_ = 0;

  bool busy_ = true;
  std::uint64_t quiet_trace_ = 0;
};

}  // namespace weft::checkers
