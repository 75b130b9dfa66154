#include "tools/protocol/packet.hpp"

namespace weft::protocol {
namespace {

// A short header is three bits of the core and five of the channel.
constexpr unsigned kShortChannelBits = 5;
constexpr unsigned kShortChannelMask = (1U << kShortChannelBits) - 1;
constexpr unsigned kShortCoreIdMask = 0xFFU >> kShortChannelBits;

}  // namespace

std::optional<Header> delimit_header(std::span<const Token> tokens, unsigned length) {
  for (unsigned i = 0; i < length; ++i) {
    if (i == tokens.size()) return std::nullopt;
    if (tokens[i].is_closer()) return Header{i + 1, true, {}};
  }
  return Header{length, false, {}};
}

void append_field(Tokens& tokens, std::uint64_t value, unsigned count) {
  while (count-- > 0) tokens.push_back(Token::data(value >> (8 * count)));
}

std::uint32_t read_field(std::span<const Token> tokens, std::size_t first, unsigned count) {
  std::uint32_t value = 0;
  for (const Token token : tokens.subspan(first, count)) value = value << 8U | token.value;
  return value;
}

Address Address::from_id(std::uint32_t id) {
  const bool is_port = (id & 0xFFU) == WEFT_TYPE_CONFIG;
  return {static_cast<std::uint16_t>(id >> 16U),
          is_port ? Token::control(id >> 8U) : Token::data(id >> 8U)};
}

Address Address::from_field(std::span<const Token> tokens, std::size_t first) {
  return {static_cast<std::uint16_t>(read_field(tokens, first, 2)), tokens[first + 2]};
}

unsigned Address::group() const {
  const unsigned byte = core_id >> 8U ^ core_id ^ channel.value;
  return (byte >> 4U ^ byte) & 0xFU;
}

std::uint32_t Address::id() const {
  return std::uint32_t{core_id} << 16U | std::uint32_t{channel.value} << 8U |
         (channel.is_control ? WEFT_TYPE_CONFIG : WEFT_TYPE_CHANEND);
}

Tokens long_header(Address address) {
  return {Token::data(address.core_id >> 8U), Token::data(address.core_id), address.channel};
}

Tokens short_header(Address address) {
  const unsigned core_id = (address.core_id & kShortCoreIdMask) << kShortChannelBits;
  if (address.channel.is_control) return {address.channel, Token::data(core_id)};
  return {Token::data(core_id | address.channel.value)};
}

bool fits_short_header(Address address, std::uint16_t node_id) {
  return (address.core_id ^ node_id) <= kShortCoreIdMask &&
         (address.channel.is_control || address.channel.value <= kShortChannelMask);
}

std::optional<Header> parse_short_header(std::span<const Token> tokens, std::uint16_t node_id) {
  if (tokens.empty()) return std::nullopt;
  const bool to_port = Address{0, tokens[0]}.is_control_port();
  std::optional<Header> header = delimit_header(tokens, to_port ? 2 : 1);
  if (!header || header->cut_short) return header;
  const Token packed = tokens[header->length - 1];
  if (packed.is_control) return header;
  const unsigned core_id = (node_id & ~kShortCoreIdMask) | packed.value >> kShortChannelBits;
  header->address = {static_cast<std::uint16_t>(core_id),
                     to_port ? tokens[0] : Token::data(packed.value & kShortChannelMask)};
  return header;
}

std::uint32_t boot_crc_step(std::uint32_t crc, std::uint32_t word) {
  for (unsigned bit = 0; bit < 32; ++bit) {
    crc = (crc >> 1U | (word >> bit) << 31U) ^ ((crc & 1U) != 0 ? WEFT_BOOT_CRC_POLYNOMIAL : 0);
  }
  return crc;
}

}  // namespace weft::protocol
