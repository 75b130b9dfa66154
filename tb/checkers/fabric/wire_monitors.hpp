// The wires of one link, decoded again and held against what the link says it sent and received.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "tools/link/code.hpp"
#include "tools/system/switch_settings.hpp"

namespace weft::checkers {

// Every transition must be the one that the code gives, at the time that the gaps give.
class TransmitMonitor {
 public:
  void expect(link::Code code, link::LinkToken token, const system::PortSettings& gaps);
  void sample(std::uint64_t cycle, link::Wires wires);

  // The RTL may time the next tokens by the old gaps or the new.
  void note_new_gaps() { untimed_tokens_ = 2; }

  // The link is being disabled, so its wires may fall in the middle of a token.
  void allow_fall() { may_fall_ = true; }
  void stop(std::uint64_t cycle);

  bool busy() const { return !expected_.empty() || may_fall_; }
  link::Wires wires() const { return wires_; }
  link::Wires final_wires() const { return expected_.empty() ? wires_ : expected_.back().wires; }
  std::uint64_t last_transition() const { return last_transition_; }

 private:
  struct Transition {
    link::LinkToken token;
    link::Wires wires = 0;
    bool first = false;
    std::optional<unsigned> spacing;  // exact within a token; the least before its first symbol
  };

  void check_transition(std::uint64_t cycle, link::Wires wires);

  std::deque<Transition> expected_;
  link::Code code_ = link::Code::kFiveWire;
  link::Wires wires_ = 0;
  std::uint64_t last_transition_ = 0;
  std::optional<std::uint64_t> deadline_;
  unsigned untimed_tokens_ = 1;
  bool may_fall_ = false;
};

// Every token and error that the link reports must be what the wires carried, and none may be
// missed.
class ReceiveMonitor {
 public:
  explicit ReceiveMonitor(unsigned timeout) : timeout_(timeout) {}

  void sample(std::uint64_t cycle, link::Wires wires);

  // The link starts to listen, or stops while it is disabled or hunts.
  void start(std::uint64_t cycle, link::Code code);
  void stop();

  void confirm_token(link::LinkToken token);
  void confirm_error(bool is_pattern);
  void confirm_truncation(std::uint64_t cycle);

  bool busy() const { return !results_.empty() || (mode_ == Mode::kFramed && decoder_.in_token()); }
  link::Wires wires() const { return wires_; }

 private:
  // A link that starts to listen while the wires move takes them at a moment that only it knows.
  // Its word is then taken until they have been still for a time-out.
  enum class Mode : std::uint8_t { kDeaf, kFramed, kTrusting };

  struct Decoded {
    link::Decoder::Result result;
    std::uint64_t cycle = 0;
  };

  std::string next_result() const;
  void object(const std::string& difference);

  unsigned timeout_;
  Mode mode_ = Mode::kDeaf;
  // An edge may be in the synchroniser as reset ends. The first token shows whether one was.
  bool just_reset_ = true;
  link::Decoder decoder_{link::Code::kFiveWire};
  std::deque<Decoded> results_;
  link::Wires wires_ = 0;
  std::optional<std::uint64_t> last_transition_;
  std::optional<std::uint64_t> broken_silence_;  // when a token last went on after a time-out
};

}  // namespace weft::checkers
