// The party on the fabric that serves the runtime's messages (<weft/protocol.h>): the console, the
// start of `main`, and the end of the program.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/host/console.hpp"
#include "tools/host/ending.hpp"
#include "tools/protocol/token.hpp"

namespace weft::host {

using protocol::Token;

class Host {
 public:
  // `main` starts everywhere once `cores_with_runtime` cores are ready.
  Host(Console& console, unsigned cores, unsigned cores_with_runtime);

  // Tokens of the host's port, headers included.
  void take(Token token);
  std::optional<Token> next();

  // Gets each whole packet that is for another channel of the host's core.
  std::function<void(std::span<const Token>)> on_other_packet;

  // Answers reads that were waiting for somebody to type.
  void serve_input(bool may_wait);
  bool wants_input() const { return !reads_.empty(); }

  // Stops waiting for text that was lost on the way, and shows all that is held.
  void flush();

  const std::optional<Farewell>& farewell() const { return farewell_; }
  uint64_t malformed_packets() const { return malformed_packets_; }

 private:
  struct Message {
    uint8_t kind = 0;
    uint8_t sequence = 0;
    unsigned core = 0;
    std::string body;

    uint32_t word(unsigned index) const;
    bool is_text() const;
    bool is_well_formed() const;
  };
  struct Sender {
    uint8_t texts_taken = 0;
    bool ready = false;
    std::vector<Message> early;  // They have overtaken text.
    std::string held;            // of a call that has more to print
    Console::Stream held_stream = Console::Stream::kOutput;
  };
  struct Read {
    uint32_t reply_to = 0;
    uint32_t count = 0;
  };

  std::optional<Message> parse_packet() const;
  void accept(Message message);
  void act_on_those_due(Sender& sender);
  void act(const Message& message);
  void take_text(const Message& message);
  void show_held(Sender& sender);
  void take_ready(const Message& message);
  void reply(uint32_t chanend, std::string_view bytes = {});

  Console& console_;
  std::vector<Sender> senders_;
  unsigned cores_not_ready_;
  std::vector<uint32_t> waiting_to_start_;
  std::deque<Read> reads_;
  std::vector<Token> packet_;
  std::deque<Token> outgoing_;
  std::optional<Farewell> farewell_;
  uint64_t malformed_packets_ = 0;
};

}  // namespace weft::host
