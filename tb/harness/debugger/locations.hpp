// What the user types for a number or a place in a program. Bad text throws support::Error.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/toolchain/image/image.hpp"

namespace weft::harness {

// Decimal, or hexadecimal after 0x.
uint32_t parse_number(std::string_view text);

// An address, SYMBOL, SYMBOL+OFFSET or FILE:LINE. A symbol's range has its size, if it has one, and
// any other is a word. Empty if this program has no such place.
std::vector<toolchain::AddressRange> find_location(const toolchain::Image& image,
                                                   std::string_view text);

}  // namespace weft::harness
