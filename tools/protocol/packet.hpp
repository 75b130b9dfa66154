// Addresses, headers and the fields of messages.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "tools/protocol/token.hpp"

namespace weft::protocol {

using Tokens = std::vector<Token>;
using TokenQueue = std::deque<Token>;

inline constexpr Token kEnd = Token::control(WEFT_CT_END);
inline constexpr Token kAck = Token::control(WEFT_CT_ACK);
inline constexpr Token kNack = Token::control(WEFT_CT_NACK);

// A field is `count` data tokens, most significant first.
void append_field(Tokens& tokens, std::uint64_t value, unsigned count);
std::uint32_t read_field(std::span<const Token> tokens, std::size_t first, unsigned count);

// What a header names: a channel end, or the control port of a switch.
struct Address {
  std::uint16_t core_id = 0;
  Token channel;  // a data token for a channel end; PSCTRL or SSCTRL for a control port

  // From a resource identifier, as given to SETD.
  static Address from_id(std::uint32_t id);
  // From the three data tokens of a request's return address.
  static Address from_field(std::span<const Token> tokens, std::size_t first);

  std::uint32_t id() const;
  bool is_control_port() const { return channel.is(WEFT_CT_PSCTRL) || channel.is(WEFT_CT_SSCTRL); }
  bool is_null() const { return channel == Token::data(WEFT_CHANNEL_NULL); }
  // One of 16 classes, by which a link remembers its closed packets.
  unsigned group() const;
  bool operator==(const Address&) const = default;
};

inline constexpr unsigned kLongHeaderTokens = 3;

Tokens long_header(Address address);
Tokens short_header(Address address);
bool fits_short_header(Address address, std::uint16_t node_id);

struct Header {
  unsigned length = 0;             // in tokens, with the closer if it is cut short
  bool cut_short = false;          // by a closer, so that there is no packet
  std::optional<Address> address;  // none if it holds a control token that it may not
};

// A header of this length with no address, or one that a closer cuts short, once all of it is
// there.
std::optional<Header> delimit_header(std::span<const Token> tokens, unsigned length);

// The header at the front of `tokens`, once all of it is there.
inline std::optional<Header> parse_long_header(std::span<const Token> tokens) {
  if (tokens.size() >= kLongHeaderTokens && !tokens[0].is_control && !tokens[1].is_control) {
    const Address address{static_cast<std::uint16_t>(tokens[0].value << 8U | tokens[1].value),
                          tokens[2]};
    if (!address.channel.is_control || address.is_control_port()) {
      return Header{kLongHeaderTokens, false, address};
    }
  }
  return delimit_header(tokens, kLongHeaderTokens);
}
std::optional<Header> parse_short_header(std::span<const Token> tokens, std::uint16_t node_id);

// Feeds one word to the CRC of a boot image.
std::uint32_t boot_crc_step(std::uint32_t crc, std::uint32_t word);

}  // namespace weft::protocol
