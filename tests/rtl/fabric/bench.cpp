#include "tests/rtl/fabric/bench.hpp"

#include <array>

namespace weft::test {

Tokens tokens(std::string_view text) {
  constexpr std::size_t kStride = 4;
  Tokens result;
  for (std::size_t at = 0; at < text.size(); at += kStride) {
    const auto token = link::parse_token(text.substr(at, kStride - 1));
    if (!token) throw std::invalid_argument("not tokens: " + std::string(text));
    result.push_back(token->token());
  }
  return result;
}

std::string text(const Tokens& tokens) {
  std::string result;
  for (const Token token : tokens) result += (result.empty() ? "" : " ") + link::to_string(token);
  return result;
}

std::uint32_t xlink_for(Code code, unsigned symbol_gap, unsigned token_gap) {
  return bit(WEFT_XLINK_ENABLE) | link::xlink_bits(code) | symbol_gap << WEFT_XLINK_SYMBOL_GAP |
         token_gap << WEFT_XLINK_TOKEN_GAP;
}

Tokens random_packets(std::mt19937& rng, std::size_t count) {
  constexpr std::array kClosers = {WEFT_CT_END, WEFT_CT_PAUSE, WEFT_CT_EOP, WEFT_CT_EOD};
  Tokens result;
  while (result.size() < count) {
    for (unsigned length = rng() % 24; length > 0; --length) {
      const Token token = Token::from_bits(rng() % (0x100 + WEFT_CT_FIRST_HARDWARE));
      if (!token.is_closer()) result.push_back(token);
    }
    result.push_back(Token::control(kClosers[rng() % kClosers.size()]));
  }
  return result;
}

VerilatedContext* random_power_up() {
  constexpr int kRandomValues = 2;
  VerilatedContext* context = Verilated::defaultContextp();
  if (context->randReset() != kRandomValues) {
    context->randReset(kRandomValues);
    context->randSeed(1);
  }
  return context;
}

std::string Endpoint::take() {
  std::string result = text(received);
  received.clear();
  return result;
}

void Endpoint::drive(const Signals& port, std::mt19937& rng, std::uint64_t cycle) {
  const auto chance = [&](unsigned percent) { return percent == 100 || rng() % 100 < percent; };

  port.in_valid = !to_send.empty() && (stalled_ || chance(send_percent));
  port.in_token = port.in_valid ? to_send.front().bits() : cycle * 7 % 512;
  stalled_ = port.in_valid && !port.in_ready;
  if (port.in_valid && port.in_ready) {
    to_send.pop_front();
    sent_at.push_back(cycle);
  }

  port.out_ready = chance(accept_percent);
  if (port.out_valid && port.out_ready) {
    received.push_back(Token::from_bits(port.out_token));
    received_at.push_back(cycle);
  }
}

}  // namespace weft::test
