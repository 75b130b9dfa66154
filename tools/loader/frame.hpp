// The frames that a host and a board's serial bridge exchange; docs/fpga.md gives the format.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tools/protocol/packet.hpp"

namespace weft::loader {

struct Frame {
  protocol::Tokens tokens;
  bool sequence = false;
  bool reset = false;
  bool taken = false;  // in a reply: the board had room for the request's tokens

  bool operator==(const Frame&) const = default;
};

std::vector<std::uint8_t> encode(const Frame& frame);

// Finds the undamaged frames in a stream of bytes.
class FrameDecoder {
 public:
  std::optional<Frame> take(std::uint8_t byte);

 private:
  enum class State { kHunting, kTokens, kCrcLow, kCrcHigh };

  void take_escaped(std::uint8_t byte);

  State state_ = State::kHunting;
  bool escaped_ = false;
  std::uint16_t crc_ = 0;
  Frame frame_;
};

}  // namespace weft::loader
