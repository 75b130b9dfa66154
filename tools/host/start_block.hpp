// What a loader tells the runtime of each core.
#pragma once

#include <weft/arch.h>

#include <cstdint>
#include <string>
#include <vector>

#include "tools/toolchain/image/image.hpp"

namespace weft::host {

struct StartBlock {
  unsigned core_index = 0;
  std::vector<uint32_t> core_table;  // from core_table_entry(), for every core of the system
  uint32_t reference_hz = 0;
  uint32_t ram_bytes = 0;
  uint32_t hello_links = 0;     // a bit for each link that this core must greet
  uint32_t host_way = 0;        // WEFT_BLOCK_HOST_WAY
  uint32_t request_bytes = 0;   // WEFT_BLOCK_REQUEST_BYTES
  uint32_t release_cycles = 0;  // WEFT_BLOCK_RELEASE_CYCLES
  uint16_t host_core_id = WEFT_HOST_CORE_ID;
  bool is_simulation = false;
  std::vector<std::string> arguments;  // `argv`; with none, the program gets one empty string
};

uint32_t core_table_entry(uint16_t core_id, unsigned chanends);

// Whether the program was linked with the runtime, and so will talk to the host.
bool has_start_block(const toolchain::Image& image);

// The length of its start block, which the runtime's own words follow. It is 0 if there is none.
unsigned start_block_words(const toolchain::Image& image);

// The RAM that the core table and the arguments take, after the program's zeroed data.
size_t bytes_after_data(const StartBlock& block);

// The image as one core must get it. One without a start block stays as it is.
toolchain::Image with_start_block(toolchain::Image image, const StartBlock& block);

// What to send to a boot loader, which cannot set flags: the start-up code gets them as a bitmap.
std::vector<uint8_t> boot_bytes(toolchain::Image image);

}  // namespace weft::host
