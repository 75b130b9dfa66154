// What one fault in busy traffic can do to the packets that arrive.
#include <fmt/core.h>

#include <algorithm>

#include "tests/rtl/fabric/link_pair.hpp"
#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

std::vector<Tokens> packets_of(const Tokens& stream) {
  std::vector<Tokens> packets;
  bool starts = true;
  for (const Token token : stream) {
    if (starts) packets.emplace_back();
    packets.back().push_back(token);
    starts = token.is_closer();
  }
  return packets;
}

// Recovery may have closed the packet that arrived before its head was complete.
bool same_head(const Tokens& arrived, const Tokens& sent) {
  const std::size_t length = arrived.size() - (arrived.back().is_closer() ? 1 : 0);
  const std::size_t compared = std::min(length, kHeadTokens);
  return sent.size() > compared &&
         std::equal(arrived.data(), arrived.data() + compared, sent.data());
}

// Packets from a lone closer up, with heads of small numbers as real headers have.
Tokens traffic(std::mt19937& rng) {
  Tokens sent;
  for (int packet = 0; packet < 6; ++packet) {
    const std::size_t length = rng() % 8;
    for (std::size_t n = 0; n < length; ++n) {
      sent.push_back(Token::data(n < kHeadTokens ? rng() % 8 : rng()));
    }
    sent.push_back(rng() % 4 == 0 ? Token::control(WEFT_CT_PAUSE) : kEnd);
  }
  return sent;
}

void inflict_any_fault(LinkPair& pair, Code code, std::mt19937& rng) {
  const unsigned token_cycles = 2 * link::symbols_per_token(code);
  Cable& cable = pair.cables[0];
  pair.run(rng() % (24 * token_cycles));
  switch (rng() % 4) {
    case 0:
      cable.dropped_edge = cable.edges;
      break;
    case 1:
      cable.add_edge(rng() % link::wire_count(code));
      break;
    default:
      // A cut of whole tokens is the hardest to see.
      cable.cut = true;
      pair.run(rng() % 2 == 0 ? (1 + rng() % 16) * token_cycles : 1 + rng() % (8 * token_cycles));
      cable.cut = false;
  }
}

// Returns whether it took a check to find the fault.
bool try_one_fault(unsigned seed) {
  const Code code = link::kCodes[seed % link::kCodes.size()];
  std::mt19937 rng(seed);
  LinkPair pair({.code = code, .seed = seed});
  REQUIRE(pair.settle());
  const Tokens sent = traffic(rng);
  pair.ends[0].send(sent);
  inflict_any_fault(pair, code, rng);

  // One more packet shows up a fault that has swallowed all the rest.
  const Tokens last = tokens("D00 D00 D09 C01");
  pair.ends[0].send(last);
  Tokens all = sent;
  all.insert(all.end(), last.begin(), last.end());
  auto& far = pair.ends[1];
  std::size_t before_error = 0;
  const auto has_failed_or_finished = [&] {
    if (far.has(WEFT_XLINK_ERROR)) return true;
    before_error = far.received.size();
    return far.received == all;
  };
  pair.run_until(has_failed_or_finished, 40 * kRxTimeout);
  pair.run(kRxTimeout);
  CAPTURE(seed, link::name_of(code), text(all), text(far.received));
  if (far.received != all) REQUIRE(far.has(WEFT_XLINK_ERROR));

  // Whatever arrives has the head of the packet that was sent in its place, and a packet that is
  // closed before ERROR is whole.
  const std::vector<Tokens> wanted = packets_of(all);
  const std::vector<Tokens> arrived = packets_of(far.received);
  REQUIRE(arrived.size() <= wanted.size());
  std::size_t end = 0;
  for (std::size_t n = 0; n < arrived.size(); ++n) {
    REQUIRE(same_head(arrived[n], wanted[n]));
    end += arrived[n].size();
    if (end <= before_error) REQUIRE(arrived[n] == wanted[n]);
  }
  return std::ranges::count(far.errors, LinkError::LinkErrorCheck) > 0;
}

unsigned try_faults(unsigned count) {
  unsigned found_by_check = 0;
  for (unsigned seed = 0; seed < count; ++seed) found_by_check += try_one_fault(seed) ? 1 : 0;
  return found_by_check;
}

TEST_CASE("no fault changes a header, and ERROR comes before the closer of a damaged packet") {
  CHECK(try_faults(1500) > 100);
}

TEST_CASE("the same holds for fifty thousand faults", "[.soak]") {
  fmt::print("50000 faults, of which checks found {}\n", try_faults(50'000));
}

}  // namespace
}  // namespace weft::test
