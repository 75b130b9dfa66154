// Two ends of a link together: rates, unlike clocks, faults and sleep.
#include <Vlut_ram_link.h>
#include <fmt/core.h>

#include "tests/rtl/fabric/link_pair.hpp"
#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

// Whether random packets cross both ways unharmed, leaving the wires low.
bool carries(LinkPair& pair, std::mt19937& rng, std::size_t count) {
  const std::array sent = {random_packets(rng, count), random_packets(rng, count)};
  for (unsigned n = 0; n < 2; ++n) {
    pair.ends[n].received.clear();
    pair.ends[n].send(sent[n]);
  }
  return pair.settle(count * 1000 + 200 * kRxTimeout) && pair.ends[0].received == sent[1] &&
         pair.ends[1].received == sent[0] && pair.ends[0]->wires_o == 0 &&
         pair.ends[1]->wires_o == 0;
}

// Returns the number of tokens carried.
std::size_t stress(unsigned seed, std::size_t count) {
  std::mt19937 rng(seed);
  constexpr Picoseconds kFast = 5'000;
  constexpr unsigned kRatios = 4;
  const Picoseconds slow = seed % kRatios == 0 ? 3 * kFast : kFast + rng() % (2 * kFast);
  PairSetup setup{.code = link::kCodes[seed % link::kCodes.size()],
                  .period = {kFast, slow},
                  .skew = rng() % 8'000,
                  .jitter = rng() % 3'000,
                  .seed = seed};
  if (rng() % 2 == 0) std::swap(setup.period[0], setup.period[1]);

  LinkPair pair(setup);
  constexpr std::array kPercents = {100U, 100U, 50U, 10U, 3U};
  for (auto& end : pair.ends) {
    end.send_percent = kPercents[rng() % kPercents.size()];
    end.accept_percent = kPercents[rng() % kPercents.size()];
    end->side_by_side_i = rng() % 2;
  }
  CAPTURE(seed);
  REQUIRE(carries(pair, rng, count));
  REQUIRE(pair.ends[0].errors.empty());
  REQUIRE(pair.ends[1].errors.empty());
  return pair.ends[0].received.size() + pair.ends[1].received.size();
}

TEST_CASE("tokens survive back-pressure, unlike clocks, jitter and skew") {
  for (unsigned seed = 0; seed < 20; ++seed) stress(seed, 500);
}

TEST_CASE("ten million tokens survive the same", "[.soak]") {
  std::size_t carried = 0;
  unsigned seed = 0;
  while (carried < 10'000'000) carried += stress(seed++, 10'000);
  fmt::print("{} tokens over {} links: none lost, doubled or reordered\n", carried, seed);
}

TEST_CASE("a stream both ways runs at 95% of the wires' rate, and an idle link is still",
          "[figures]") {
  constexpr std::size_t kBytes = 4096;
  fmt::print("{:10} {:>16} {:>10} {:>18}\n", "code", "cycles a token", "of ideal",
             "transitions a byte");
  for (const Code code : link::kCodes) {
    LinkPair pair({.code = code});
    REQUIRE(pair.settle());
    std::mt19937 rng(1);
    Tokens stream(kBytes);
    for (Token& token : stream) token = Token::data(rng());
    stream.push_back(kEnd);
    auto& [near, far] = pair.ends;
    const auto before = near.transitions;
    near.send(stream);
    far.send(stream);
    REQUIRE(pair.settle(kBytes * 30));
    REQUIRE(far.received == stream);

    const double cycles = double(far.received_at.back() - far.received_at.front()) / kBytes;
    const double share = 2 * link::symbols_per_token(code) / cycles;
    fmt::print("{:10} {:16.2f} {:9.1f}% {:18.2f}\n", link::name_of(code), cycles, 100 * share,
               double(near.transitions - before) / kBytes);
    CHECK(share >= 0.95);

    const auto at_rest = near.transitions + far.transitions;
    pair.run(40 * kRxTimeout);
    CHECK(near.transitions + far.transitions == at_rest);
    CHECK(near->wires_o == 0);
    CHECK(far->wires_o == 0);
  }
}

TEST_CASE("a buffer of 62 tokens fills without loss, and spends one token in 17 on credit",
          "[figures]") {
  constexpr std::size_t kTokens = 2048;
  const Code code = GENERATE(Code::kTwoWire, Code::kFiveWire);
  const unsigned token_cycles = 2 * link::symbols_per_token(code);
  const std::uint32_t strap = xlink_for(code, 1, 0) | bit(WEFT_XLINK_HELLO);
  LinkEnd<Vlut_ram_link> near(strap, 1);
  LinkEnd<Vlut_ram_link> far(strap, 2);
  const auto run_for_tokens = [&](std::size_t count) {
    for (std::size_t cycle = 0; cycle < count * token_cycles; ++cycle) {
      near->wires_i = far->wires_o;
      far->wires_i = near->wires_o;
      near.step();
      far.step();
    }
  };
  std::mt19937 rng(1);
  Tokens stream(kTokens);
  for (Token& token : stream) token = Token::data(rng());
  near.send(stream);
  far.send(stream);
  near.accept_percent = far.accept_percent = 0;
  run_for_tokens(200);
  near.accept_percent = far.accept_percent = 100;
  run_for_tokens(2 * kTokens);
  REQUIRE(near.received == stream);
  REQUIRE(far.received == stream);

  const auto second_half = far.received_at.back() - far.received_at[kTokens / 2 - 1];
  const double share = token_cycles * (kTokens / 2.0) / double(second_half);
  fmt::print("{} with a buffer of 62 tokens: {:.1f}% of ideal\n", link::name_of(code), 100 * share);
  CHECK(share == Approx(16.0 / 17).margin(0.003));
}

enum class Fault { kResetSender, kResetReceiver, kShortCut, kLongCut, kDropEdge, kAddEdge };

void inflict(LinkPair& pair, Fault fault, unsigned wire) {
  Cable& cable = pair.cables[0];
  switch (fault) {
    case Fault::kResetSender:
      return pair.ends[0].reset();
    case Fault::kResetReceiver:
      return pair.ends[1].reset();
    case Fault::kShortCut:
    case Fault::kLongCut:
      pair.cables[0].cut = pair.cables[1].cut = true;
      pair.run(fault == Fault::kShortCut ? 11 : 20 * kRxTimeout);
      pair.cables[0].cut = pair.cables[1].cut = false;
      return;
    case Fault::kDropEdge:
      cable.dropped_edge = cable.edges;
      return;
    case Fault::kAddEdge:
      return cable.add_edge(wire);
  }
}

TEST_CASE("a link comes back from a fault at every symbol of every code") {
  const Code code = GENERATE(from_range(link::kCodes));
  const Fault fault = GENERATE(Fault::kResetSender, Fault::kResetReceiver, Fault::kShortCut,
                               Fault::kLongCut, Fault::kDropEdge, Fault::kAddEdge);
  // A data token, a control token, a closer, and the cleaning or the packet that follows.
  const Tokens traffic = tokens("D1E C45 C01 D93 D27 D6C C02 DB1 C01");
  const unsigned phases = 4 * link::symbols_per_token(code);
  const unsigned wires = fault == Fault::kAddEdge ? link::wire_count(code) : 1;
  unsigned detected = 0;

  for (unsigned attempt = 0; attempt < phases * wires; ++attempt) {
    CAPTURE(link::name_of(code), fault, attempt);
    std::mt19937 rng(attempt);
    LinkPair pair({.code = code, .period = {10'000, 10'700}, .seed = attempt});
    REQUIRE(pair.settle());
    for (auto& end : pair.ends) end.send(traffic);
    const auto edge = pair.cables[0].edges + attempt % phases;
    REQUIRE(pair.run_until([&] { return pair.cables[0].edges >= edge; }, 1000));
    inflict(pair, fault, attempt / phases);
    REQUIRE(pair.settle());

    const bool noticed = pair.ends[0].has(WEFT_XLINK_ERROR) || pair.ends[1].has(WEFT_XLINK_ERROR);
    detected += noticed;
    for (auto& end : pair.ends) {
      if (!end.errors.empty()) CHECK(end.has(WEFT_XLINK_ERROR));
    }
    // Software's part, for a fault that the code cannot see: LRESET after a timeout.
    if (!noticed) {
      pair.ends[attempt % 2].strobe(WEFT_XLINK_LRESET);
      REQUIRE(pair.settle());
    }
    for (unsigned n = 0; n < 2; ++n) {
      const Tokens& received = pair.ends[n].received;
      const bool was_reset = fault == (n == 0 ? Fault::kResetSender : Fault::kResetReceiver);
      if (!received.empty() && !was_reset) CHECK(received.back().is_closer());
    }
    REQUIRE(carries(pair, rng, 20));
  }
  CHECK(detected > 0);
}

TEST_CASE("both ends may start LRESET, at any offset") {
  const Code code = GENERATE(from_range(link::kCodes));
  for (unsigned offset = 0; offset < 5 * kRxTimeout; offset += offset < 24 ? 1 : 7) {
    CAPTURE(link::name_of(code), offset);
    std::mt19937 rng(offset);
    LinkPair pair({.code = code});
    REQUIRE(pair.settle());
    pair.ends[0].strobe(WEFT_XLINK_LRESET);
    pair.run(offset);
    pair.ends[1].strobe(WEFT_XLINK_LRESET);
    REQUIRE(pair.settle(30 * kRxTimeout));
    REQUIRE(carries(pair, rng, 10));
  }
}

TEST_CASE("lost credit is found by ASK") {
  LinkPair pair({});
  REQUIRE(pair.settle());
  pair.cables[1].cut = true;
  pair.ends[0].send(Tokens(100, Token::data(0)));
  pair.run(12 * kRxTimeout);
  pair.cables[1].cut = false;
  pair.ends[0].send({kEnd});
  REQUIRE(pair.settle());
  CHECK(pair.ends[1].errors == std::vector{LinkError::LinkErrorOutOfStep});
  std::mt19937 rng(1);
  CHECK(carries(pair, rng, 200));
}

TEST_CASE("a live link changes between any two codes and speeds, and keeps its credit") {
  std::mt19937 rng(1);
  LinkPair pair({});
  for (const Code from : link::kCodes) {
    for (const Code to : link::kCodes) {
      for (const Code code : {from, to}) {
        // A stream that stops in mid-packet leaves wires high.
        pair.ends[0].send("D1B");
        REQUIRE(pair.settle());
        for (auto& end : pair.ends) {
          end.write(xlink_for(code, 1 + rng() % 3, rng() % 3));
          pair.run(rng() % 20 + 1);
        }
        pair.run(4 * kRxTimeout);
        REQUIRE(link::code_of_xlink(pair.ends[0].xlink()) == code);
        REQUIRE(carries(pair, rng, 20));
      }
    }
  }
  CHECK(pair.ends[0].errors.empty());
  CHECK(pair.ends[1].errors.empty());
}

TEST_CASE("an end whose clock stops while it is idle loses nothing") {
  const Code code = GENERATE(from_range(link::kCodes));
  const unsigned wake_cycles = GENERATE(0, 1, 10);
  std::mt19937 rng(1);
  LinkPair pair({.code = code, .period = {10'000, 9'300}, .wake_cycles = wake_cycles});
  const Tokens sent = random_packets(rng, 200);
  for (const Token token : sent) {
    pair.ends[0].send({token});
    pair.run(rng() % 400);
  }
  REQUIRE(pair.settle(1000 * kRxTimeout));
  CHECK(pair.ends[1].take() == text(sent));
  CHECK(pair.ends[1].errors.empty());
  CHECK(pair.cycles_asleep > 200);
}

}  // namespace
}  // namespace weft::test
