#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tools/protocol/token.hpp"

namespace weft::link {

using protocol::Token;

// What crosses a link: a token, or NOP, the pattern of the 3-wire and 5-wire codes that only lowers
// wires and has no 9-bit value.
class LinkToken {
 public:
  constexpr LinkToken() = default;
  constexpr LinkToken(Token token) : token_(token), is_nop_(false) {}

  constexpr bool is_nop() const { return is_nop_; }
  constexpr Token token() const { return token_; }  // unless it is NOP
  constexpr bool is(std::uint8_t control_value) const { return token_.is(control_value); }

  // Whether it costs credit and goes on to the switch. All others end at the far end of the link.
  constexpr bool is_routed() const {
    return !is_nop_ && !(token_.is_control && token_.value >= WEFT_CT_FIRST_HARDWARE);
  }

  constexpr bool is_check() const {
    return token_.is_control && token_.value >= WEFT_CT_FIRST_CHECK &&
           token_.value <= WEFT_CT_LAST_CHECK;
  }
  constexpr bool is_probe_or_drained() const {
    return is(WEFT_CT_PROBE0) || is(WEFT_CT_PROBE1) || is(WEFT_CT_DRAINED0) || is(WEFT_CT_DRAINED1);
  }

  constexpr bool operator==(const LinkToken&) const = default;

 private:
  Token token_;
  bool is_nop_ = true;
};

inline constexpr LinkToken kNop;

// "DA5", "C01" or "NOP", and back, in either case.
std::string to_string(LinkToken token);
std::optional<LinkToken> parse_token(std::string_view text);

// "END" for a token that has a name, and otherwise as to_string.
std::string name_of(LinkToken token);

// The credit that a token grants: 8, 16, 64 or none.
constexpr unsigned credit_of(LinkToken token) {
  if (token.is(WEFT_CT_CREDIT8)) return 8;
  if (token.is(WEFT_CT_CREDIT16)) return 16;
  return token.is(WEFT_CT_CREDIT64) ? 64 : 0;
}

}  // namespace weft::link
