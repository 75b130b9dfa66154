#include <utility>

#include "sim/fabric/server.hpp"

namespace weft::fabric {

std::optional<ServerReply> BootLoader::take(Token token, Stores& stores) {
  if (token.is(WEFT_CT_PAUSE)) return std::nullopt;
  if (token == protocol::kEnd) {
    const Image image = std::exchange(image_, {});
    if (!image.complete || image.failed) return std::nullopt;
    const protocol::Address sender{static_cast<std::uint16_t>(image.sender >> 16U),
                                   Token::data(image.sender >> 8U)};
    return ServerReply{sender, {{protocol::kEnd, {}}}};
  }
  image_.failed = image_.failed || image_.complete || token.is_control;
  if (image_.failed) return std::nullopt;
  image_.word = image_.word << 8U | token.value;
  if (++image_.tokens % 4 == 0) take_word(image_.word, stores);
  return std::nullopt;
}

void BootLoader::take_word(std::uint32_t word, Stores& stores) {
  const std::uint32_t index = image_.tokens / 4 - 1;
  if (index == 0) {
    image_.sender = word;
    return;
  }
  image_.crc = protocol::boot_crc_step(image_.crc, word);
  if (index == 1) {
    image_.size = word;
    image_.failed = word > ram_bytes_ / 4;
  } else if (const std::uint32_t offset = index - 2; offset < image_.size) {
    for (unsigned byte = 0; byte < 4; ++byte) {
      stores.push_back(
          {WEFT_RAM_BASE + 4 * offset + byte, static_cast<std::uint8_t>(word >> (8 * byte))});
    }
  } else {
    image_.complete = true;
    image_.failed = image_.crc != UINT32_MAX && word != WEFT_BOOT_CRC_SKIP;
  }
}

}  // namespace weft::fabric
