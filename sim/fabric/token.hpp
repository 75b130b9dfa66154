// Tokens, and the addresses that packets of them are sent to.
#pragma once

#include <weft/arch.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::fabric {

struct Token {
  std::uint16_t bits = 0;  // the control flag in bit 8, as in the RTL's token_t

  static constexpr Token data(unsigned value) { return {std::uint16_t(value & 0xFFU)}; }
  static constexpr Token control(unsigned value) { return {std::uint16_t(value | 0x100U)}; }

  constexpr std::uint8_t value() const { return std::uint8_t(bits); }
  constexpr bool is_control() const { return (bits & 0x100U) != 0; }
  constexpr bool is(unsigned control_value) const { return *this == control(control_value); }
  constexpr bool is_hardware() const { return is_control() && value() >= WEFT_CT_FIRST_HARDWARE; }
  constexpr bool is_closer() const {
    return is(WEFT_CT_END) || is(WEFT_CT_PAUSE) || is(WEFT_CT_EOP) || is(WEFT_CT_EOD);
  }
  constexpr bool operator==(const Token&) const = default;
};

inline constexpr Token kEnd = Token::control(WEFT_CT_END);
inline constexpr Token kPause = Token::control(WEFT_CT_PAUSE);
inline constexpr Token kAck = Token::control(WEFT_CT_ACK);
inline constexpr Token kNack = Token::control(WEFT_CT_NACK);

// The pattern of the 3-wire and 5-wire codes that only lowers wires. It has no 9-bit value, so it
// takes the first one beyond them.
inline constexpr Token kNop{0x200};

using Tokens = std::vector<Token>;

// "DA5", "C01" or "NOP", and back, in either case.
std::string to_string(Token token);
std::string to_string(const Tokens& tokens);
std::optional<Token> parse_token(std::string_view text);

// "END" for a token that has a name, and otherwise as to_string.
std::string name_of(Token token);

// A field of a message is `count` data tokens, most significant first.
void append_field(Tokens& tokens, std::uint64_t value, unsigned count);
std::uint64_t read_field(const Tokens& tokens, std::size_t first, unsigned count);

// What a header names: a channel end, or the control port of a switch.
struct Address {
  std::uint16_t tile = 0;
  Token channel;  // a data token for a channel end; PSCTRL or SSCTRL for a control port

  // From a resource identifier, as given to SETD.
  static constexpr Address from_id(std::uint32_t id) {
    const unsigned number = (id >> 8U) & 0xFFU;
    return {std::uint16_t(id >> 16U),
            (id & 0xFFU) == WEFT_TYPE_CONFIG ? Token::control(number) : Token::data(number)};
  }
  constexpr std::uint32_t id() const {
    return std::uint32_t{tile} << 16U | std::uint32_t{channel.value()} << 8U |
           (channel.is_control() ? WEFT_TYPE_CONFIG : WEFT_TYPE_CHANEND);
  }
  constexpr bool is_null() const { return channel.value() == WEFT_CHANNEL_NULL; }
  constexpr bool operator==(const Address&) const = default;
};

}  // namespace weft::fabric
