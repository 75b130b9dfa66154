// The control ports of a node's switches. One machine serves them all, a request at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "sim/fabric/link_protocol.hpp"
#include "sim/fabric/switch.hpp"

namespace weft::fabric {

// A link as its XLINK register shows it.
struct LinkEnd {
  LinkProtocol protocol;
  std::uint32_t code_bits = 0;  // those in force, which can lag behind those written
};

struct ControlRequest {
  std::optional<unsigned> processor;  // whose switch is asked; none for the system switch
  unsigned network = 0;
  std::uint8_t command = 0;
  protocol::Address reply_to;
  std::uint16_t number = 0;
  std::uint32_t value = 0;
};

struct ControlAnswer {
  struct Source {
    unsigned kind = 0;
    unsigned number = 0;

    bool operator==(const Source&) const = default;
  };

  bool accepted = true;
  std::optional<std::uint32_t> value;
  std::optional<Source> source;  // for QSTATUS

  // The bits of `value` that follow the traffic on a port, as `source` does.
  std::uint32_t live_bits = 0;
  unsigned live_port = 0;

  // An NRZ link whose XLINK was written. Its settings are stored, and the link has yet to act.
  std::optional<unsigned> written_link;

  // The whole packet with its long header; empty if the request wants no reply.
  protocol::Tokens reply(protocol::Address to) const;
};

// Gathers the tokens of one request.
class ControlReader {
 public:
  // Takes a token from the switch's control port, and returns the request if that completes one.
  std::optional<ControlRequest> take_from(Switch& system_switch);

 private:
  protocol::Tokens tokens_;
};

ControlAnswer serve(const ControlRequest& request, Switch& system_switch, std::span<LinkEnd> links);

}  // namespace weft::fabric
