// Lock step of a system switch and its control port. The RTL says which packet won which output and
// when; the model checks that it was allowed to, and predicts every token that leaves.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/fabric/node.hpp"
#include "tb/checkers/fabric/verdict.hpp"

namespace weft::checkers {

class SwitchChecker {
 public:
  using Trace = trace::fabric::SwitchTrace;

  explicit SwitchChecker(fabric::Node& node);

  void entered(std::uint64_t cycle, unsigned port, Token token);
  void withdrawn(std::uint64_t cycle, unsigned port);
  void routed(std::uint64_t cycle, const Trace& trace);
  void left(std::uint64_t cycle, unsigned port, Token token);

  struct XlinkWrite {
    unsigned link = 0;
    std::uint32_t value = 0;
  };
  std::optional<XlinkWrite> acted(std::uint64_t cycle, const Trace& trace);

  // Something has happened in the link on this port, which its registers may not show yet.
  void note_link_event(unsigned port, std::uint64_t cycle);

  void note_busy(unsigned port, std::uint64_t cycle) { ports_[port].freed = cycle; }

  // Whether the link or the core beyond an output may yet hold a packet that has left it.
  void note_beyond(unsigned port, bool may_hold);

  // Whether an input has passed on all that it could, so that it must take another token.
  bool is_hungry(unsigned port) const;
  bool control_port_is_idle() const;
  std::uint64_t last_event(unsigned port) const { return ports_[port].last_event; }
  void find_delays(Delays& delays) const;

 private:
  struct PortHistory {
    std::uint64_t last_event = 0;
    std::uint64_t freed = 0;     // when the output was last busy
    unsigned recent_forms = 0;   // the header forms in force since the input's last route, as a set
    unsigned groups_beyond = 0;  // of the packets that may be held beyond the output, as a set
  };

  bool has_tokens_under_way(unsigned port) const;
  fabric::PortSet may_hold(protocol::Address destination, fabric::PortSet outputs) const;
  void note_forms();
  void check_choice(std::uint64_t cycle, unsigned input, const protocol::Header& header,
                    std::optional<unsigned> output) const;
  void adopt_live_bits(std::uint64_t cycle, const Trace& trace,
                       fabric::ControlAnswer& answer) const;

  fabric::Node& node_;
  fabric::Switch& switch_;
  const system::Layout& layout_;
  std::vector<PortHistory> ports_;
  fabric::ControlReader control_reader_;
  std::optional<fabric::ControlRequest> request_;
  protocol::TokenQueue reply_;
};

}  // namespace weft::checkers
