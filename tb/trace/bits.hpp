// A packed SystemVerilog value, stored as Verilator stores it, so that a port can be read in place.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>

namespace weft::trace {

template <unsigned Width>
struct Bits {
  static constexpr unsigned kWidth = Width;

  using Word = std::conditional_t<
      (Width <= 8), uint8_t,
      std::conditional_t<(Width <= 16), uint16_t,
                         std::conditional_t<(Width > 32 && Width <= 64), uint64_t, uint32_t>>>;
  static constexpr unsigned kWordBits = 8 * sizeof(Word);

  std::array<Word, (Width + kWordBits - 1) / kWordBits> words{};

  // `count` is 1 to 64.
  [[gnu::always_inline]] constexpr uint64_t get(unsigned lowest, unsigned count) const {
    const unsigned index = lowest / kWordBits;
    const unsigned shift = lowest % kWordBits;
    uint64_t value = uint64_t{words[index]} >> shift;
    if constexpr (Width > 64) {
      if (shift + count > 32) value |= uint64_t{words[index + 1]} << (32 - shift);
      if (shift + count > 64) value |= uint64_t{words[index + 2]} << (64 - shift);
    }
    return value & ~uint64_t{0} >> (64 - count);
  }

  constexpr void set(unsigned lowest, unsigned count, uint64_t value) {
    for (unsigned bit = 0; bit < count; ++bit) {
      Word& word = words[(lowest + bit) / kWordBits];
      const auto mask = static_cast<Word>(Word{1} << (lowest + bit) % kWordBits);
      word = (value >> bit & 1) != 0 ? word | mask : word & ~mask;
    }
  }

  template <typename Part>
  [[gnu::always_inline]] constexpr Part part(unsigned lowest) const {
    Part result;
#pragma GCC unroll 16
    for (unsigned index = 0; index < result.words.size(); ++index) {
      const unsigned done = index * Part::kWordBits;
      result.words[index] = get(lowest + done, std::min(Part::kWordBits, Part::kWidth - done));
    }
    return result;
  }

  template <typename Part>
  constexpr void set_part(unsigned lowest, const Part& value) {
    for (unsigned bit = 0; bit < Part::kWidth; ++bit) set(lowest + bit, 1, value.get(bit, 1));
  }

  // The lowest 64 bits.
  constexpr uint64_t bits() const { return get(0, std::min(Width, 64U)); }

  constexpr bool any() const {
    Word merged = 0;
    for (const Word word : words) merged |= word;
    return merged != 0;
  }

  constexpr bool operator==(const Bits&) const = default;
};

}  // namespace weft::trace
