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

std::vector<uint32_t> argument_words(const std::vector<std::string>& arguments) {
  if (arguments.empty()) return {};
  const size_t table_bytes = 4 * (arguments.size() + 1);
  std::vector<uint32_t> words;
  std::string strings;
  for (const std::string& argument : arguments) {
    words.push_back(table_bytes + strings.size());
    strings += argument + '\0';
  }
  words.resize((table_bytes + strings.size() + 3) / 4);
  std::memcpy(&words[table_bytes / 4], strings.data(), strings.size());
  return words;
}

}  // namespace

uint32_t core_table_entry(uint16_t core_id, unsigned chanends) {
  return uint32_t{core_id} << 16 | ((chanends - 1) & 0xFF) << 8 | WEFT_TYPE_CHANEND;
}

bool has_start_block(const toolchain::Image& image) { return start_block_words(image) != 0; }

unsigned start_block_words(const toolchain::Image& image) {
  if (image.bytes.size() < WEFT_BLOCK_OFFSET + 4 * WEFT_BLOCK_WORDS) return 0;
  uint32_t magic = 0;
  std::memcpy(&magic, &image.bytes[WEFT_BLOCK_OFFSET + 4 * WEFT_BLOCK_MAGIC], sizeof magic);
  if (magic == WEFT_BLOCK_MAGIC_V1) return WEFT_BLOCK_HOST_WAY;
  return magic == WEFT_BLOCK_MAGIC_V2 ? WEFT_BLOCK_WORDS : 0;
}

size_t bytes_after_data(const StartBlock& block) {
  return 4 * (block.core_table.size() + argument_words(block.arguments).size());
}

toolchain::Image with_start_block(toolchain::Image image, const StartBlock& block) {
  if (!has_start_block(image)) return image;
  set(image, WEFT_BLOCK_CORE_TABLE, append(image, block.core_table));
  set(image, WEFT_BLOCK_CORE_INDEX, block.core_index);
  set(image, WEFT_BLOCK_CORE_COUNT, block.core_table.size());
  set(image, WEFT_BLOCK_REF_HZ, block.reference_hz);
  set(image, WEFT_BLOCK_RAM_END, WEFT_RAM_BASE + block.ram_bytes);
  set(image, WEFT_BLOCK_HOST_ANSWERS,
      block.is_simulation ? WEFT_HOST_IS_SIMULATOR : WEFT_HOST_ON_A_LINE);
  set(image, WEFT_BLOCK_HELLO_LINKS, block.hello_links);
  if (start_block_words(image) < WEFT_BLOCK_WORDS) return image;

  const std::vector<uint32_t> arguments = argument_words(block.arguments);
  append(image, arguments);
  set(image, WEFT_BLOCK_ARGUMENT_WORDS, arguments.size());
  set(image, WEFT_BLOCK_HOST_WAY, block.host_way);
  set(image, WEFT_BLOCK_REQUEST_BYTES, block.request_bytes);
  set(image, WEFT_BLOCK_RELEASE_CYCLES, block.release_cycles);
  set(image, WEFT_BLOCK_HOST_CORE_ID, block.host_core_id);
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
