#pragma once

#include <array>
#include <functional>

#include "tools/toolchain/image/image.hpp"

namespace weft::toolchain {

// Gives the word at an address in RAM, or nothing if there is none.
using WordReader = std::function<std::optional<uint32_t>(uint32_t address)>;

// A call that has not yet returned.
struct CallFrame {
  uint32_t pc = 0;                     // in a caller, that of its call instruction
  std::optional<uint32_t> entry_sp{};  // what sp was when the function began
  // A caller has only sp and the registers that calls preserve, and only if they can be found.
  std::array<std::optional<uint32_t>, isa::kRegisters> registers{};
};

// The function at `pc`, then each caller, as far as they can be found. It follows the code's own
// stack instructions, so it needs no -g.
std::vector<CallFrame> unwind(const Image& image, uint32_t pc,
                              const std::array<uint32_t, isa::kRegisters>& registers,
                              const WordReader& read_word);

// The `pc` of each of those frames.
std::vector<uint32_t> backtrace(const Image& image, uint32_t pc,
                                const std::array<uint32_t, isa::kRegisters>& registers,
                                const WordReader& read_word);

// Whether the code shows a way from those frames to the outermost one's return, or to `exit`.
bool can_finish(const Image& image, const std::vector<uint32_t>& frames);

}  // namespace weft::toolchain
