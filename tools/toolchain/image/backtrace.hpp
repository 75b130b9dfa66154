#pragma once

#include <array>
#include <functional>

#include "tools/toolchain/image/image.hpp"

namespace weft::toolchain {

// Gives the word at an address in RAM, or nothing if there is none.
using WordReader = std::function<std::optional<uint32_t>(uint32_t address)>;

// `pc`, then the address of the call instruction in each caller, as far as they can be found. It
// follows the code's own stack instructions, so it needs no -g.
std::vector<uint32_t> backtrace(const Image& image, uint32_t pc,
                                const std::array<uint32_t, isa::kRegisters>& registers,
                                const WordReader& read_word);

}  // namespace weft::toolchain
