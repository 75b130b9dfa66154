#include "tb/random/assembly.hpp"

#include <bit>

namespace weft::random {

void Assembly::add(std::string_view statements) {
  for (const char character : statements) {
    if (character == '@') {
      text_ += scope_ + "_";
    } else {
      text_ += character == ';' ? '\n' : character;
    }
  }
  text_ += '\n';
}

void Assembly::load(std::string_view target, uint32_t value, std::string_view scratch) {
  constexpr uint32_t kLargestImmediate = 0xFFFF;
  const int zeros = std::min(std::countr_zero(value), 8);
  if (value <= kLargestImmediate) {
    (*this)("ldc {}, {:#x}", target, value);
  } else if (value >> zeros <= kLargestImmediate) {
    (*this)("ldc {0}, {1:#x}; shl {0}, {0}, {2}", target, value >> zeros, zeros);
  } else {
    (*this)("ldc {0}, {1:#x}; shl {0}, {0}, 16; ldc {2}, {3:#x}; or {0}, {0}, {2}", target,
            value >> 16, scratch, value & kLargestImmediate);
  }
}

}  // namespace weft::random
