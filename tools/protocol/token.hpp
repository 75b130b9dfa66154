#pragma once

#include <weft/arch.h>

#include <cstdint>
#include <string>

namespace weft::protocol {

struct Token {
  bool is_control = false;
  uint8_t value = 0;

  static constexpr Token data(uint32_t byte) { return {false, static_cast<uint8_t>(byte)}; }
  static constexpr Token control(uint32_t byte) { return {true, static_cast<uint8_t>(byte)}; }
  static constexpr Token from_bits(uint32_t nine_bits) {
    return {(nine_bits >> 8 & 1) != 0, static_cast<uint8_t>(nine_bits)};
  }

  constexpr uint32_t bits() const { return (is_control ? 0x100U : 0U) | value; }
  constexpr bool is(uint8_t control_value) const { return is_control && value == control_value; }
  constexpr bool is_closer() const {
    return is(WEFT_CT_END) || is(WEFT_CT_PAUSE) || is(WEFT_CT_EOP) || is(WEFT_CT_EOD);
  }

  friend constexpr bool operator==(Token, Token) = default;
};

// "DA5" or "C01".
std::string to_string(Token token);

}  // namespace weft::protocol
