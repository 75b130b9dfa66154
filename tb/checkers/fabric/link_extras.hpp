// The tokens that only Weft's links send: checks, and the question whether a link is drained.
// Both follow docs/links.md.
#pragma once

#include <cstdint>
#include <optional>

#include "tools/link/token.hpp"

namespace weft::checkers {

// The checks of one direction of a link, as either end follows them.
class PacketCheck {
 public:
  void note_routed(protocol::Token token);
  // The check token, and then the check byte.
  void note_check_part();

  bool is_byte_due() const { return is_byte_due_; }
  protocol::Token next_check_part() const;
  // Whether the receiver holds back a closer, or tokens of a head.
  bool holds_back() const { return holds_back_; }
  bool is_due_before(protocol::Token token) const;

 private:
  static constexpr unsigned kHeadTokens = 3;

  uint16_t crc_ = 0xFFF;
  unsigned packet_tokens_ = 0;
  bool holds_back_ = false;
  bool is_byte_due_ = false;
};

class DrainQuestions {
 public:
  // `closers` counts those that have entered the buffer, up to and with this token.
  void note_received(link::LinkToken token, uint64_t closers);
  void note_sent(link::LinkToken token);

  // `closers_gone` counts those that have left the buffer.
  bool may_send(link::LinkToken token, uint64_t closers_gone) const;
  bool is_asked() const { return answer_.has_value(); }
  // Whether this end waits to hear that the far one is drained.
  bool is_open() const { return awaited_.has_value(); }

 private:
  std::optional<uint8_t> awaited_;
  std::optional<uint8_t> answer_;          // to the latest PROBE received
  std::optional<uint8_t> earlier_answer_;  // which may have been on its way out when that came
  uint64_t closers_ = 0;                   // that had come before the latest PROBE
};

}  // namespace weft::checkers
