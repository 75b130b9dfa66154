#include "tools/link/code.hpp"

#include <bit>
#include <fstream>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

namespace weft::link {
namespace {

Symbols states_after(Wires wires, std::string_view moves) {
  Symbols symbols;
  for (const char move : moves) {
    wires = move == 's' ? 0 : wires ^ 1U << (move == 'e' ? 4 : move - '0');
    symbols.states[symbols.count++] = wires;
  }
  return symbols;
}

// Only the last symbol may give a result.
Decoder::Result decode(Code code, Wires start, const Symbols& symbols) {
  Decoder decoder(code, start);
  Decoder::Result result;
  for (const Wires wires : symbols) {
    if (result.outcome != Decoder::Outcome::kNothing) FAIL("a result before the last symbol");
    result = decoder.sample(wires);
  }
  return result;
}

std::string cleaning_after(Code code, LinkToken token, Wires& wires) {
  std::string text;
  while (cleans_after(code, token) && wires != 0) {
    const LinkToken cleaner = cleaning_token(code, wires).value_or(Token{});
    text += " " + to_string(cleaner);
    wires = encode(code, wires, cleaner).last();
  }
  return text;
}

TEST_CASE("each code gives the symbols of its table") {
  std::ifstream file(test::source_dir() / "tests/tools/link/symbols.txt");
  unsigned cases = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line[0] == '#') continue;
    CAPTURE(line);
    std::istringstream fields(line);
    std::string code_name, start_text, token_text, moves, cleaners;
    fields >> code_name >> start_text >> token_text >> moves;
    for (std::string cleaner; fields >> cleaner;) cleaners += " " + cleaner;
    const Code code = parse_code(code_name).value_or(Code{});
    const auto start = static_cast<Wires>(std::stoul(start_text, nullptr, 2));
    const Symbols symbols = states_after(start, moves);
    ++cases;

    const Decoder::Result result = decode(code, start, symbols);
    if (token_text == "ERR") {
      CHECK(result.outcome == Decoder::Outcome::kIllegalPattern);
      continue;
    }
    REQUIRE(result.has_token());
    CHECK(to_string(result.token) == token_text);
    CHECK(encode(code, start, result.token) == symbols);
    Wires wires = symbols.last();
    CHECK(cleaning_after(code, result.token, wires) == cleaners);
  }
  CHECK(cases > 60);
}

TEST_CASE("every token decodes from every wire state, and closers leave the wires low") {
  for (const Code code : kCodes) {
    for (unsigned state = 0; state < 1U << wire_count(code); ++state) {
      const Wires start = state;
      if (std::popcount(start) % 2 != 0 || (wire_count(code) == 2 && start != 0)) continue;
      for (unsigned bits = 0; bits < 512; ++bits) {
        const Token token = Token::from_bits(bits);
        CAPTURE(name_of(code), unsigned{start}, bits);
        const Symbols symbols = encode(code, start, token);
        const Decoder::Result result = decode(code, start, symbols);
        REQUIRE((result.has_token() && result.token == token));

        Wires wires = symbols.last();
        REQUIRE(cleaning_after(code, token, wires).size() <= std::size("NOP NOP"));
        if (token.is_closer() || wire_count(code) == 2) REQUIRE(wires == 0);
        if (credit_of(token) != 0) REQUIRE(wires == start);
      }
    }
  }
}

TEST_CASE("each code has its count of illegal patterns") {
  const auto [code, illegal] =
      GENERATE(std::pair{Code::kTwoWire, 512U}, std::pair{Code::kThreeWire, 165U},
               std::pair{Code::kFiveWire, 61U});
  std::vector<std::string> patterns{""};
  for (unsigned symbol = 0; symbol < symbols_per_token(code); ++symbol) {
    std::vector<std::string> longer;
    for (const std::string& pattern : patterns) {
      for (unsigned wire = 0; wire < wire_count(code); ++wire)
        longer.push_back(pattern + std::to_string(wire));
    }
    patterns = longer;
  }
  unsigned found = 0;
  for (const std::string& pattern : patterns)
    found += decode(code, 0, states_after(0, pattern)).failed();
  CHECK(found == illegal);
}

TEST_CASE("the wires of the patent's closer fall in any order, and none may rise") {
  Decoder decoder(Code::kFiveWirePatent, 0b00110);
  for (const Wires wires : {0b10110, 0b00110, 0b00111, 0b00101}) {
    REQUIRE(decoder.sample(wires).outcome == Decoder::Outcome::kNothing);
  }
  Decoder other = decoder;
  CHECK(decoder.sample(0).token == Token::control(WEFT_CT_END));
  CHECK(other.sample(0b01101).outcome == Decoder::Outcome::kRisingWire);
}

TEST_CASE("a decoder refuses two wires at once, and ignores those that its code leaves out") {
  CHECK(Decoder(Code::kThreeWire).sample(0b101).outcome == Decoder::Outcome::kSeveralWires);
  Decoder decoder(Code::kTwoWire);
  CHECK(decoder.sample(0b11100).outcome == Decoder::Outcome::kNothing);
  CHECK_FALSE(decoder.in_token());
}

}  // namespace
}  // namespace weft::link
