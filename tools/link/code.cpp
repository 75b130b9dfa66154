#include "tools/link/code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>

#include "tools/link/symbols.hpp"

namespace weft::link {
namespace {

struct CodeFacts {
  std::string_view name;
  unsigned wires;
  unsigned symbols;
  std::uint32_t xlink;
};

constexpr std::uint32_t kOrderBit = 1U << WEFT_XLINK_ORDER;
constexpr std::uint32_t kThreeWiresBit = 1U << WEFT_XLINK_THREE_WIRES;
constexpr std::uint32_t kFiveWiresBit = 1U << WEFT_XLINK_FIVE_WIRES;

constexpr std::array<CodeFacts, kCodes.size()> kFacts = {{
    {"2w", 2, 10, 0},
    {"2w-patent", 2, 10, kOrderBit},
    {"3w", 3, 6, kThreeWiresBit},
    {"5w", 5, 4, kFiveWiresBit},
    {"5w-patent", 5, 4, kFiveWiresBit | kOrderBit},
}};

const CodeFacts& facts(Code code) { return kFacts[static_cast<unsigned>(code)]; }

Wires used_wires(Code code, Wires wires) { return wires & ((1U << wire_count(code)) - 1); }

}  // namespace

std::string_view name_of(Code code) { return facts(code).name; }
unsigned wire_count(Code code) { return facts(code).wires; }
unsigned symbols_per_token(Code code) { return facts(code).symbols; }
std::uint32_t xlink_bits(Code code) { return facts(code).xlink; }

unsigned token_clocks(Code code, unsigned symbol_gap, unsigned token_gap) {
  return (symbols_per_token(code) - 1) * (symbol_gap + 1) + token_gap + 2;
}

std::optional<Code> parse_code(std::string_view name) {
  const auto same = [](char known, unsigned char given) { return known == std::tolower(given); };
  for (const Code code : kCodes) {
    const std::string_view known = name_of(code);
    if (std::equal(known.begin(), known.end(), name.begin(), name.end(), same)) return code;
  }
  return std::nullopt;
}

Code code_of_xlink(std::uint32_t xlink) {
  const bool patent = (xlink & kOrderBit) != 0;
  if ((xlink & kFiveWiresBit) != 0) return patent ? Code::kFiveWirePatent : Code::kFiveWire;
  if ((xlink & kThreeWiresBit) != 0) return Code::kThreeWire;
  return patent ? Code::kTwoWirePatent : Code::kTwoWire;
}

std::string to_string(Code code, Wires wires) {
  return fmt::format("{:0{}b}", wires, wire_count(code));
}

Symbols encode(Code code, Wires start, LinkToken token) {
  const Moves moves = moves_of(code, start, token);
  Symbols symbols;
  symbols.count = symbols_per_token(code);
  Wires wires = start;
  for (unsigned i = 0; i < symbols.count; ++i) {
    wires ^= 1U << moves[i];
    symbols.states[i] = wires;
  }
  if (code == Code::kFiveWirePatent && token.token().is_closer()) symbols.states[3] = 0;
  return symbols;
}

std::optional<LinkToken> cleaning_token(Code code, Wires wires) {
  if (wires == 0 || wire_count(code) == 2) return std::nullopt;
  if ((wires >> kEscapeWire) == 0) return kNop;
  return Token::control(WEFT_CT_RTZ0 + std::countr_zero(wires));
}

bool cleans_after(Code code, LinkToken token) {
  if (wire_count(code) != 5) return false;
  return token.token().is_closer() || token.is(WEFT_CT_LRESET) || token.is(WEFT_CT_ASK);
}

bool is_cleaning(LinkToken token) {
  return token.is_nop() || (token.token().is_control && token.token().value >= WEFT_CT_RTZ0);
}

Decoder::Decoder(Code code, Wires start) : code_(code), wires_(used_wires(code, start)) {}

void Decoder::restart(Wires wires) {
  wires_ = used_wires(code_, wires);
  count_ = 0;
}

Decoder::Result Decoder::sample(Wires wires) {
  wires = used_wires(code_, wires);
  const Wires changed = wires ^ wires_;
  if (changed == 0) return {};
  wires_ = wires;

  const bool lowering = code_ == Code::kFiveWirePatent && count_ == 3 && moves_[0] == kEscapeWire &&
                        moves_[1] == kEscapeWire && moves_[2] != kEscapeWire;
  if (lowering) {
    if ((changed & wires) != 0) return fail(Outcome::kRisingWire);
    return wires == 0 ? finish() : Result{};
  }
  if (!std::has_single_bit(changed)) return fail(Outcome::kSeveralWires);
  moves_[count_++] = std::countr_zero(changed);
  return count_ == symbols_per_token(code_) ? finish() : Result{};
}

Decoder::Result Decoder::finish() {
  const std::optional<LinkToken> token = token_of(code_, moves_);
  if (!token) return fail(Outcome::kIllegalPattern);
  count_ = 0;
  return {Outcome::kToken, *token};
}

Decoder::Result Decoder::fail(Outcome error) {
  count_ = 0;
  return {error, kNop};
}

std::string_view describe(Decoder::Outcome error) {
  switch (error) {
    case Decoder::Outcome::kIllegalPattern:
      return "illegal pattern";
    case Decoder::Outcome::kSeveralWires:
      return "several wires changed at once";
    case Decoder::Outcome::kRisingWire:
      return "a wire rose in the last symbol of a closer";
    default:
      return "no error";
  }
}

}  // namespace weft::link
