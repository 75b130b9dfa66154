// What the benches of the links and the switch share.
#pragma once

#include <verilated.h>

#include <cstdint>
#include <deque>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "tools/link/code.hpp"

namespace weft::test {

using link::Code;
using link::Wires;
using protocol::Token;
using Tokens = std::vector<Token>;

inline constexpr unsigned kRxTimeout = RX_TIMEOUT;
inline constexpr std::size_t kHeadTokens = 3;  // that a link holds back until they are checked
inline constexpr Token kEnd = Token::control(WEFT_CT_END);

constexpr std::uint32_t bit(unsigned position) { return std::uint32_t{1} << position; }

// To and from text such as "D00 CC3 C01".
Tokens tokens(std::string_view text);
std::string text(const Tokens& tokens);

// XLINK for an enabled link.
std::uint32_t xlink_for(Code code, unsigned symbol_gap = 1, unsigned token_gap = 0);

// Packets of any routed tokens, each ending in some closer; `count` tokens or a few more.
Tokens random_packets(std::mt19937& rng, std::size_t count);

// A context whose models power up with random state, as hardware does.
VerilatedContext* random_power_up();

template <typename Model>
void clock_edge(Model& model) {
  model.clk_i = 0;
  model.eval();
  model.clk_i = 1;
  model.eval();
}

// The two streams of one port, as its user sees them.
struct Endpoint {
  std::deque<Token> to_send;
  Tokens received;
  std::vector<std::uint64_t> sent_at, received_at;
  unsigned send_percent = 100;  // of cycles in which a new token is offered
  unsigned accept_percent = 100;

  void send(const Tokens& more) { to_send.insert(to_send.end(), more.begin(), more.end()); }
  void send(std::string_view more) { send(tokens(more)); }

  // What has arrived since the last call.
  std::string take();

  // The port's signals, named from the hardware's side.
  struct Signals {
    CData& in_valid;
    const CData& in_ready;
    SData& in_token;
    const CData& out_valid;
    CData& out_ready;
    const SData& out_token;
  };

  // Sets the inputs for the coming edge, and notes what will move on it.
  void drive(const Signals& port, std::mt19937& rng, std::uint64_t cycle);

 private:
  bool stalled_ = false;
};

}  // namespace weft::test
