// The encoder and decoder against the model of the codes.
#include <Vcodec.h>

#include <map>
#include <weft/trace.hpp>

#include "tests/rtl/fabric/bench.hpp"
#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

using trace::fabric::LinkError;
using States = std::vector<unsigned>;

constexpr unsigned kTokenCount = 512;

class Codec {
 public:
  explicit Codec(Code code) : rtl_(random_power_up()) {
    rtl_.code_i = link::xlink_bits(code) >> WEFT_XLINK_ORDER;
    rtl_.symbol_gap_i = rtl_.token_gap_i = rtl_.tidy_i = rtl_.send_valid_i = 0;
  }

  void restart(Wires received = 0) {
    rtl_.enable_i = 0;
    rtl_.wires_i = received;
    for (int i = 0; i < 4; ++i) clock_edge(rtl_);
    rtl_.enable_i = 1;
    moved_at.clear();
  }

  // The wire states that these tokens cause.
  States send(const Tokens& queue) {
    States states;
    std::size_t next = 0;
    do {
      const Wires before = rtl_.wires_o;
      rtl_.send_valid_i = next < queue.size();
      if (rtl_.send_valid_i) rtl_.send_token_i = queue[next].bits();
      next += rtl_.send_valid_i && rtl_.send_ready_o;
      clock_edge(rtl_);
      ++cycle_;
      if (rtl_.wires_o != before) {
        states.push_back(rtl_.wires_o);
        moved_at.push_back(cycle_);
      }
    } while (next < queue.size() || !rtl_.send_idle_o || (rtl_.tidy_i && rtl_.wires_o != 0));
    return states;
  }

  // What the decoder reports for these states, one a cycle, followed by silence.
  std::string receive(const States& states, unsigned silence = 6) {
    std::string report;
    for (std::size_t cycle = 0; cycle < states.size() + silence; ++cycle) {
      if (cycle < states.size()) rtl_.wires_i = states[cycle];
      clock_edge(rtl_);
      if (rtl_.valid_o) report += link::to_string(Token::from_bits(rtl_.token_o));
      if (rtl_.nop_o) report += "NOP";
      if (rtl_.error_o) report += name_of(static_cast<LinkError>(rtl_.error_o));
    }
    return report;
  }

  Vcodec* operator->() { return &rtl_; }

  std::vector<unsigned> moved_at;

 private:
  Vcodec rtl_;
  unsigned cycle_ = 0;
};

States states_of(Code code, Wires start, link::LinkToken token) {
  const link::Symbols symbols = link::encode(code, start, token);
  return {symbols.begin(), symbols.end()};
}

States with_cleaning(Code code, States states) {
  while (const auto cleaner = link::cleaning_token(code, states.back())) {
    const States more = states_of(code, states.back(), *cleaner);
    states.insert(states.end(), more.begin(), more.end());
  }
  return states;
}

// Every state that the wires can rest in, with a data token that leads there from zero.
std::map<Wires, Token> reachable_states(Code code) {
  std::map<Wires, Token> reached;
  for (unsigned byte = 0; byte < 256; ++byte) {
    reached.emplace(link::encode(code, 0, Token::data(byte)).last(), Token::data(byte));
  }
  for (unsigned byte = 0x20; byte < 0x40; ++byte) {
    reached.emplace(link::encode(code, 0, Token::control(byte)).last(), Token::control(byte));
  }
  const std::size_t even_states = link::wire_count(code) == 2 ? 1 : bit(link::wire_count(code) - 1);
  REQUIRE(reached.size() == even_states);
  return reached;
}

TEST_CASE("the encoder matches the model on every token from every state") {
  const Code code = GENERATE(from_range(link::kCodes));
  Codec codec(code);
  for (const auto& [start, way_there] : reachable_states(code)) {
    for (unsigned bits = 0; bits < kTokenCount; ++bits) {
      const Token token = Token::from_bits(bits);
      States expected = states_of(code, start, token);
      if (link::cleans_after(code, token)) {
        expected = with_cleaning(code, expected);
      }
      codec.restart();
      REQUIRE(codec.send({way_there}).back() == start);
      CAPTURE(link::name_of(code), link::to_string(code, start), link::to_string(token));
      REQUIRE(codec.send({token}) == expected);
    }
  }
}

TEST_CASE("an idle encoder that is told to tidy cleans as the model does") {
  const Code code = GENERATE(from_range(link::kCodes));
  Codec codec(code);
  for (const auto& [start, way_there] : reachable_states(code)) {
    codec.restart();
    codec->tidy_i = 1;
    CHECK(codec.send({way_there}) == with_cleaning(code, states_of(code, 0, way_there)));
  }
}

TEST_CASE("symbols are S + 1 cycles apart and tokens T + 2") {
  const Code code = GENERATE(from_range(link::kCodes));
  const auto [symbol_gap, token_gap] =
      GENERATE(table<unsigned, unsigned>({{0, 0}, {1, 0}, {0, 1}, {3, 7}, {2047, 2047}}));
  Codec codec(code);
  codec.restart();
  codec->symbol_gap_i = symbol_gap;
  codec->token_gap_i = token_gap;
  codec.send(tokens("D1B C90 DA5"));
  REQUIRE(codec.moved_at.size() >= 3 * link::symbols_per_token(code));
  for (std::size_t i = 1; i < codec.moved_at.size(); ++i) {
    const bool starts_token = i % link::symbols_per_token(code) == 0;
    CHECK(codec.moved_at[i] - codec.moved_at[i - 1] ==
          (starts_token ? token_gap + 2 : symbol_gap + 1));
  }
}

TEST_CASE("the decoder reads every token from every state") {
  const Code code = GENERATE(from_range(link::kCodes));
  Codec codec(code);
  for (const auto& [start, way_there] : reachable_states(code)) {
    for (unsigned bits = 0; bits < kTokenCount; ++bits) {
      const Token token = Token::from_bits(bits);
      codec.restart(start);
      CAPTURE(link::name_of(code), link::to_string(code, start));
      REQUIRE(codec.receive(states_of(code, start, token)) == link::to_string(token));
    }
  }
}

TEST_CASE("the decoder agrees with the model on every pattern of symbols") {
  const Code code = GENERATE(from_range(link::kCodes));
  const unsigned wires = link::wire_count(code);
  unsigned patterns = 1;
  for (unsigned i = 0; i < link::symbols_per_token(code); ++i) patterns *= wires;

  Codec codec(code);
  unsigned illegal = 0;
  for (unsigned pattern = 0; pattern < patterns; ++pattern) {
    States states;
    link::Decoder model(code);
    link::Decoder::Result result;
    for (unsigned rest = pattern; states.size() < link::symbols_per_token(code); rest /= wires) {
      states.push_back(model.wires() ^ bit(rest % wires));
      result = model.sample(states.back());
    }
    illegal += result.failed();
    codec.restart();
    CAPTURE(link::name_of(code), states);
    REQUIRE(codec.receive(states) == (result.failed()      ? "LinkErrorPattern"
                                      : result.has_token() ? link::to_string(result.token)
                                                           : ""));
  }
  if (code != Code::kFiveWirePatent) CHECK(illegal == (wires == 2 ? 512 : wires == 3 ? 165 : 61));
}

TEST_CASE("two wires at once are an error, and wires outside the code are ignored") {
  const Code code = GENERATE(from_range(link::kCodes));
  Codec codec(code);
  for (unsigned moved = 1; moved < 32; ++moved) {
    const int counted = std::popcount(moved % bit(link::wire_count(code)));
    codec.restart();
    CHECK(codec.receive({moved}, 2 * kRxTimeout) == (counted > 1    ? "LinkErrorCollision"
                                                     : counted == 1 ? "LinkErrorTruncated"
                                                                    : ""));
  }
}

TEST_CASE("the wires of a patent closer may fall in any order, but none may rise") {
  Codec codec(Code::kFiveWirePatent);
  codec.restart(0b11011);
  CHECK(codec.receive({0b01011, 0b11011, 0b11111, 0b10101, 0b00101, 0b00000}) == "C90");
  codec.restart(0b11011);
  CHECK(codec.receive({0b01011, 0b11011, 0b11111, 0b10101, 0b10111}) == "LinkErrorPattern");
  codec.restart(0b11011);
  CHECK(codec.receive({0b01011, 0b11011, 0b11111, 0b10101}, 2 * kRxTimeout) ==
        "LinkErrorTruncated");
}

TEST_CASE("after an error the decoder waits for the wires to be still") {
  const States data = states_of(Code::kTwoWire, 0, Token::data(0x42));
  Codec codec(Code::kTwoWire);
  codec.restart();
  CHECK(codec.receive({0b11, 0b00}, kRxTimeout - 4) == "LinkErrorCollision");
  CHECK(codec.receive(data, kRxTimeout + 2).empty());
  CHECK(codec.receive(data) == "D42");
}

TEST_CASE("a token is truncated by exactly the timeout") {
  const unsigned silence = GENERATE(kRxTimeout - 1, kRxTimeout);
  States states = states_of(Code::kFiveWire, 0, Token::data(0x1B));
  states.insert(states.begin(), silence, states.front());
  Codec codec(Code::kFiveWire);
  codec.restart();
  CHECK(codec.receive(states) == (silence < kRxTimeout ? "D1B" : "LinkErrorTruncated"));
}

}  // namespace
}  // namespace weft::test
