#include "tools/host/message.hpp"

#include <algorithm>

#include "sw/runtime/include/weft/protocol.h"
#include "tools/protocol/packet.hpp"

namespace weft::host {
namespace {

constexpr size_t kPrefixBytes = 4;

// The number in the last two bytes of a prefix: a core's index, or the length of a joined message.
unsigned number_in_prefix(std::string_view bytes) {
  return static_cast<uint8_t>(bytes[2]) << 8U | static_cast<uint8_t>(bytes[3]);
}

Message from_bytes(std::string_view bytes, unsigned core) {
  return {.kind = static_cast<uint8_t>(bytes[0]),
          .sequence = static_cast<uint8_t>(bytes[1]),
          .core = core,
          .body = std::string(bytes.substr(kPrefixBytes))};
}

}  // namespace

std::optional<Message> Message::parse(std::span<const protocol::Token> packet) {
  if (packet.size() <= protocol::kLongHeaderTokens + kPrefixBytes) return std::nullopt;
  const auto payload = packet.first(packet.size() - 1).subspan(protocol::kLongHeaderTokens);
  if (packet.back() != protocol::kEnd ||
      std::ranges::any_of(payload, &protocol::Token::is_control)) {
    return std::nullopt;
  }
  std::string bytes;
  for (const protocol::Token token : payload) bytes += static_cast<char>(token.value);
  return from_bytes(bytes, number_in_prefix(bytes));
}

uint32_t Message::word(unsigned index) const {
  uint32_t value = 0;
  for (const char byte : std::string_view(body).substr(4 * index, 4)) {
    value = value << 8 | static_cast<uint8_t>(byte);
  }
  return value;
}

bool Message::is_text() const {
  const unsigned plain = kind & ~WEFT_MESSAGE_MORE;
  return plain == WEFT_MESSAGE_STDOUT || plain == WEFT_MESSAGE_STDERR ||
         plain - WEFT_MESSAGE_FILE_TEXT < WEFT_MAX_DESCRIPTORS;
}

bool Message::is_part() const {
  return kind >= WEFT_MESSAGE_PART && kind < WEFT_MESSAGE_PART + WEFT_MAX_PARTS &&
         body.size() == WEFT_PART_BYTES;
}

bool Message::is_well_formed() const {
  switch (kind) {
    case WEFT_MESSAGE_GIVE_PERMIT:
      return body.empty();
    case WEFT_MESSAGE_READY:
    case WEFT_MESSAGE_SYNC:
    case WEFT_MESSAGE_EXIT:
    case WEFT_MESSAGE_RETURN:
    case WEFT_MESSAGE_TAKE_PERMIT:
      return body.size() == 4;
    case WEFT_MESSAGE_READ:
      return body.size() == 8;
    case WEFT_MESSAGE_FILE:
      return body.size() == 4 * WEFT_FILE_WORDS;
    case WEFT_MESSAGE_TRAP:
      return body.size() == 4 * WEFT_TRAP_WORDS && word(0) < WEFT_MAX_THREADS;
    default:
      return is_text() && body.size() <= WEFT_MAX_TEXT_BYTES;
  }
}

std::optional<Message> PartJoiner::take(const Message& part) {
  // Message numbers wrap. What a fault left of one half a lap ago must not join the next lap's.
  unfinished_.erase(part.sequence ^ 0x80U);

  auto& parts = unfinished_[part.sequence];
  parts[part.kind - WEFT_MESSAGE_PART] = part.body;
  const bool has_gap = parts.rbegin()->first + 1 != parts.size();
  const size_t size = kPrefixBytes + number_in_prefix(parts.begin()->second);
  if (has_gap || parts.size() * WEFT_PART_BYTES < size) return std::nullopt;

  std::string bytes;
  for (const auto& [place, piece] : parts) bytes += piece;
  unfinished_.erase(part.sequence);
  return from_bytes(bytes.substr(0, size), part.core);
}

}  // namespace weft::host
