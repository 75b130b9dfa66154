// The host's end of a board's serial bridge: tokens cross once and in order, whatever bytes the
// line loses. Throws support::Error when the board stops answering.
#pragma once

#include "tools/loader/frame.hpp"
#include "tools/loader/serial_port.hpp"

namespace weft::loader {

class Bridge {
 public:
  explicit Bridge(Line& line) : line_(line) {}

  // Resets the nodes, which then wait to be booted. Tokens on their way are forgotten.
  void reset();

  // One round trip. Removes from `outgoing` what the board took, and returns what it had to send.
  protocol::Tokens exchange(protocol::TokenQueue& outgoing);

 private:
  Frame ask(Frame request);

  Line& line_;
  FrameDecoder decoder_;
  bool sequence_ = false;
  bool in_step_ = false;  // with the board's sequence bit
  std::chrono::milliseconds patience_{100};
};

}  // namespace weft::loader
