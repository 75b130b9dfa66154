// The host's walk that boots a system through its links, from empty RAM. It only makes and takes
// the tokens of the host's port, so it serves a simulation and a board alike.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/protocol/packet.hpp"
#include "tools/system/system.hpp"

namespace weft::host {

using protocol::Token;

// The system as the walk expects to find it after reset. Every node boots from a link, and NODE_ID,
// DIR0, DIR1 and each SLINK are 0, but for COMPAT. Each XLINK is as in the system's description:
// the host's port and both ends of every cable are enabled, with their code and gaps.
system::System as_after_reset(system::System system);

// What channel 0 of a waiting core takes, without the header. `image` is padded to whole words.
protocol::Tokens boot_message(protocol::Address reply_to, std::span<const std::uint8_t> image);

class Booter {
 public:
  // The channel of the host's core to which the replies come.
  static constexpr std::uint8_t kChannel = 1;

  // `system` has the routes to set. There is an image for each core, in the order of
  // System::cores(); a core with an empty one is left waiting.
  Booter(const system::System& system, std::vector<std::vector<std::uint8_t>> images);

  // The next token for the host's port, or none while a reply is awaited.
  std::optional<Token> next();

  // Takes a whole packet, header and closer included, and returns whether it was for the walk.
  // Throws support::Error if it is not the reply that was due.
  bool take(std::span<const Token> packet);

  // The packet that answers the tokens that next() has given.
  protocol::Tokens expected_reply() const;

  bool done() const { return steps_.empty(); }

  // Such as "sending node 3 core 0 its program".
  std::string activity() const;

 private:
  // Packets that are sent without a pause; the last of them is answered.
  struct Step {
    std::string activity;
    protocol::Tokens tokens;
    std::optional<unsigned> image;  // follows `tokens`, which are then its header
  };
  class Walk;

  std::deque<Step> steps_;
  std::vector<std::vector<std::uint8_t>> images_;
  std::size_t position_ = 0;
};

}  // namespace weft::host
