#include "tools/loader/frame.hpp"

#include <weft/serial.h>

#include <span>

namespace weft::loader {
namespace {

using protocol::Token;

constexpr unsigned kFlagBits =
    1U << WEFT_SERIAL_FLAG_SEQUENCE | 1U << WEFT_SERIAL_FLAG_RESET | 1U << WEFT_SERIAL_FLAG_TAKEN;

std::uint16_t crc_after(std::uint16_t crc, std::uint8_t byte) {
  crc ^= byte;
  for (unsigned bit = 0; bit < 8; ++bit) {
    crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? WEFT_SERIAL_CRC_POLYNOMIAL : 0);
  }
  return crc;
}

}  // namespace

std::vector<std::uint8_t> encode(const Frame& frame) {
  std::vector<std::uint8_t> bytes{WEFT_SERIAL_ESCAPE, WEFT_SERIAL_START};
  const std::size_t first_checked = bytes.size();
  for (const Token token : frame.tokens) {
    if (token.is_control || token.value == WEFT_SERIAL_ESCAPE) bytes.push_back(WEFT_SERIAL_ESCAPE);
    bytes.push_back(token.value);
  }
  bytes.push_back(WEFT_SERIAL_ESCAPE);
  bytes.push_back(WEFT_SERIAL_END | (frame.sequence ? 1U << WEFT_SERIAL_FLAG_SEQUENCE : 0) |
                  (frame.reset ? 1U << WEFT_SERIAL_FLAG_RESET : 0) |
                  (frame.taken ? 1U << WEFT_SERIAL_FLAG_TAKEN : 0));

  std::uint16_t crc = WEFT_SERIAL_CRC_INITIAL;
  for (const std::uint8_t byte : std::span(bytes).subspan(first_checked))
    crc = crc_after(crc, byte);
  bytes.push_back(crc);
  bytes.push_back(crc >> 8U);
  return bytes;
}

std::optional<Frame> FrameDecoder::take(std::uint8_t byte) {
  crc_ = crc_after(crc_, byte);
  if (state_ == State::kCrcLow) {
    state_ = State::kCrcHigh;
  } else if (state_ == State::kCrcHigh) {
    state_ = State::kHunting;
    if (crc_ == 0) return frame_;
  } else if (escaped_) {
    escaped_ = false;
    take_escaped(byte);
  } else if (byte == WEFT_SERIAL_ESCAPE) {
    escaped_ = true;
  } else if (state_ == State::kTokens) {
    frame_.tokens.push_back(Token::data(byte));
  }
  if (frame_.tokens.size() > WEFT_SERIAL_MAX_TOKENS) state_ = State::kHunting;
  return std::nullopt;
}

void FrameDecoder::take_escaped(std::uint8_t byte) {
  if (byte == WEFT_SERIAL_START) {
    state_ = State::kTokens;
    crc_ = WEFT_SERIAL_CRC_INITIAL;
    frame_ = {};
  } else if (state_ != State::kTokens) {
    return;
  } else if (byte == WEFT_SERIAL_ESCAPE) {
    frame_.tokens.push_back(Token::data(byte));
  } else if (byte < WEFT_CT_FIRST_HARDWARE) {
    frame_.tokens.push_back(Token::control(byte));
  } else {
    state_ = (byte & ~kFlagBits) == WEFT_SERIAL_END ? State::kCrcLow : State::kHunting;
    frame_.sequence = (byte & 1U << WEFT_SERIAL_FLAG_SEQUENCE) != 0;
    frame_.reset = (byte & 1U << WEFT_SERIAL_FLAG_RESET) != 0;
    frame_.taken = (byte & 1U << WEFT_SERIAL_FLAG_TAKEN) != 0;
  }
}

}  // namespace weft::loader
