#include "tools/link/symbols.hpp"

#include <algorithm>
#include <bit>

namespace weft::link {
namespace {

// Each list is in the order of the symbol or digit that names its entries.
constexpr std::array<LinkToken, 4> kStateNeutral = {
    Token::control(WEFT_CT_CREDIT8), Token::control(WEFT_CT_CREDIT64),
    Token::control(WEFT_CT_HELLO), Token::control(WEFT_CT_CREDIT16)};
constexpr std::array<LinkToken, 6> kLowering = {Token::control(WEFT_CT_END),
                                                Token::control(WEFT_CT_PAUSE),
                                                Token::control(WEFT_CT_EOP),
                                                Token::control(WEFT_CT_EOD),
                                                kNop,
                                                Token::control(WEFT_CT_LRESET)};

template <std::size_t Size>
std::optional<std::uint8_t> index_in(const std::array<LinkToken, Size>& list, LinkToken token) {
  const auto found = std::find(list.begin(), list.end(), token);
  if (found == list.end()) return std::nullopt;
  return static_cast<std::uint8_t>(found - list.begin());
}

Moves two_wire_moves(bool flag_first, Token token) {
  const unsigned nine = flag_first ? token.bits() : token.value << 1U | unsigned{token.is_control};
  Moves moves{};
  for (unsigned i = 0; i < 9; ++i) moves[i] = nine >> (8 - i) & 1U;
  moves[9] = std::popcount(nine) & 1;
  return moves;
}

std::optional<LinkToken> two_wire_token(bool flag_first, const Moves& moves) {
  unsigned ten = 0;
  for (const std::uint8_t wire : moves) ten = ten << 1U | wire;
  if (std::popcount(ten) % 2 != 0) return std::nullopt;
  const unsigned nine = ten >> 1U;
  return Token::from_bits(flag_first ? nine : nine >> 1U | (nine & 1U) << 8U);
}

constexpr unsigned kEscapeDigit = 8;

Moves digit_moves(const std::array<unsigned, 3>& digits) {
  Moves moves{};
  for (unsigned i = 0; i < digits.size(); ++i) {
    moves[2 * i] = digits[i] % 3;
    moves[2 * i + 1] = digits[i] / 3;
  }
  return moves;
}

Moves three_wire_moves(Wires start, LinkToken token) {
  if (const auto d = index_in(kStateNeutral, token)) return digit_moves({kEscapeDigit, *d, *d});
  if (const auto k = index_in(kLowering, token)) {
    const unsigned high = start ^ 1U << (*k % 3) ^ 1U << (*k / 3);
    const unsigned z = high == 0b011 ? 1 : high == 0b101 ? 2 : high == 0b110 ? 5 : 0;
    return digit_moves({*k, kEscapeDigit, z});
  }
  const unsigned bits = token.token().bits();
  return digit_moves({bits >> 6U, bits >> 3U & 7U, bits & 7U});
}

std::optional<LinkToken> three_wire_token(const Moves& moves) {
  const unsigned x = moves[0] + 3 * moves[1];
  const unsigned y = moves[2] + 3 * moves[3];
  const unsigned w = moves[4] + 3 * moves[5];
  if (w == kEscapeDigit) return std::nullopt;
  if (x == kEscapeDigit) {
    if (y == w && y < kStateNeutral.size()) return kStateNeutral[y];
    return std::nullopt;
  }
  if (y == kEscapeDigit) {
    if (x < kLowering.size()) return kLowering[x];
    return std::nullopt;
  }
  return Token::from_bits(64 * x + 8 * y + w);
}

Moves five_wire_moves(bool patent, Wires start, LinkToken link_token) {
  constexpr std::uint8_t e = kEscapeWire;
  const Token token = link_token.token();
  if (patent && token.is_closer()) return {e, e, index_in(kLowering, token).value_or(0)};
  if (const auto v = index_in(kStateNeutral, link_token)) return {e, *v, e, *v};

  const unsigned high = start & 0xFU;
  const bool has_pair = std::popcount(high) >= 2;
  const std::uint8_t a = has_pair ? std::countr_zero(high) : 0;
  const std::uint8_t b = has_pair ? std::countr_zero(high & (high - 1)) : 0;
  if (link_token.is_nop()) return {e, a, b, e};
  if (token.is(WEFT_CT_END)) return {e, e, a, b};
  if (token.is(WEFT_CT_PAUSE)) return {a, b, e, e};

  Moves moves{};
  const unsigned escape_place = token.is_control ? 3 - (token.value >> 6U) : 4;
  unsigned shift = token.is_control ? 6 : 8;
  for (unsigned place = 0; place < 4; ++place) {
    if (place != escape_place) shift -= 2;
    moves[place] = place == escape_place ? e : token.value >> shift & 3U;
  }
  return moves;
}

std::optional<LinkToken> five_wire_token(bool patent, const Moves& moves) {
  if (patent && moves[0] == kEscapeWire && moves[1] == kEscapeWire) {
    if (moves[2] != kEscapeWire) return kLowering[moves[2]];
    return std::nullopt;
  }
  unsigned escapes = 0;  // the first symbol in bit 3
  unsigned values = 0;
  for (unsigned place = 0; place < 4; ++place) {
    escapes = escapes << 1U | unsigned{moves[place] == kEscapeWire};
    if (moves[place] != kEscapeWire) values = values << 2U | moves[place];
  }
  if (escapes == 0) return Token::data(values);
  if (std::has_single_bit(escapes)) return Token::control(std::countr_zero(escapes) << 6U | values);
  if (escapes == 0b1100) return Token::control(WEFT_CT_END);
  if (escapes == 0b0011) return Token::control(WEFT_CT_PAUSE);
  if (escapes == 0b1001) return kNop;
  if (escapes == 0b1010 && moves[1] == moves[3]) return kStateNeutral[moves[1]];
  return std::nullopt;
}

}  // namespace

Moves moves_of(Code code, Wires start, LinkToken token) {
  switch (wire_count(code)) {
    case 2:
      return two_wire_moves(code == Code::kTwoWirePatent, token.token());
    case 3:
      return three_wire_moves(start, token);
    default:
      return five_wire_moves(code == Code::kFiveWirePatent, start, token);
  }
}

std::optional<LinkToken> token_of(Code code, const Moves& moves) {
  switch (wire_count(code)) {
    case 2:
      return two_wire_token(code == Code::kTwoWirePatent, moves);
    case 3:
      return three_wire_token(moves);
    default:
      return five_wire_token(code == Code::kFiveWirePatent, moves);
  }
}

}  // namespace weft::link
