#include "tools/host/start_block.hpp"

#include <weft/arch.h>

#include <cstring>

#include "sw/runtime/include/weft/protocol.h"

namespace weft::host {
namespace {

void set(toolchain::Image& image, unsigned block_word, uint32_t value) {
  image.set_word(WEFT_RAM_BASE + WEFT_BLOCK_OFFSET + 4 * block_word, value);
}

// Returns the address of the first word.
uint32_t append(toolchain::Image& image, const std::vector<uint32_t>& words) {
  const uint32_t address = WEFT_RAM_BASE + image.bytes.size();
  image.bytes.resize(image.bytes.size() + 4 * words.size());
  image.flags.resize(image.bytes.size() / 2);
  for (size_t index = 0; index < words.size(); ++index) {
    image.set_word(address + 4 * index, words[index]);
  }
  return address;
}

}  // namespace

uint32_t core_table_entry(uint16_t core_id, unsigned chanends) {
  return uint32_t{core_id} << 16 | ((chanends - 1) & 0xFF) << 8 | WEFT_TYPE_CHANEND;
}

bool has_start_block(const toolchain::Image& image) {
  if (image.bytes.size() < WEFT_BLOCK_OFFSET + 4 * WEFT_BLOCK_WORDS) return false;
  uint32_t magic = 0;
  std::memcpy(&magic, &image.bytes[WEFT_BLOCK_OFFSET + 4 * WEFT_BLOCK_MAGIC], sizeof magic);
  return magic == WEFT_BLOCK_MAGIC_V1;
}

toolchain::Image with_start_block(toolchain::Image image, const StartBlock& block) {
  if (!has_start_block(image)) return image;
  set(image, WEFT_BLOCK_CORE_TABLE, append(image, block.core_table));
  set(image, WEFT_BLOCK_CORE_INDEX, block.core_index);
  set(image, WEFT_BLOCK_CORE_COUNT, block.core_table.size());
  set(image, WEFT_BLOCK_REF_HZ, block.reference_hz);
  set(image, WEFT_BLOCK_RAM_END, WEFT_RAM_BASE + block.ram_bytes);
  set(image, WEFT_BLOCK_HOST_ANSWERS, 1);
  set(image, WEFT_BLOCK_HELLO_LINKS, block.hello_links);
  return image;
}

std::vector<uint8_t> boot_bytes(toolchain::Image image) {
  if (has_start_block(image)) {
    const std::vector<uint32_t> bitmap = image.flag_bitmap();
    set(image, WEFT_BLOCK_FLAG_BITMAP, append(image, bitmap));
    set(image, WEFT_BLOCK_FLAG_WORDS, bitmap.size());
  }
  return std::move(image.bytes);
}

}  // namespace weft::host
