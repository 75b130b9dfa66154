// Word arithmetic as the instruction set defines it: a count of 32 or more is never undefined.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace weft::model {

constexpr uint32_t bit(unsigned position) { return 1U << position; }
constexpr uint32_t low_mask(uint32_t count) { return count >= 32 ? ~0U : bit(count) - 1; }

template <class Visit>
void for_each_bit(uint32_t mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<unsigned>(std::countr_zero(mask)));
}

constexpr uint32_t shift_left(uint32_t value, uint32_t count) {
  return count >= 32 ? 0 : value << count;
}

constexpr uint32_t shift_right(uint32_t value, uint32_t count) {
  return count >= 32 ? 0 : value >> count;
}

constexpr uint32_t shift_right_signed(uint32_t value, uint32_t count) {
  return static_cast<int32_t>(value) >> std::min(count, 31U);
}

constexpr uint32_t sign_extend(uint32_t value, uint32_t count) {
  return count == 0 || count >= 32 ? value : shift_right_signed(value << (32 - count), 32 - count);
}

constexpr uint32_t zero_extend(uint32_t value, uint32_t count) {
  return count == 0 ? value : value & low_mask(count);
}

constexpr uint32_t reverse_bits(uint32_t value) {
  value = (value >> 1 & 0x55555555U) | (value & 0x55555555U) << 1;
  value = (value >> 2 & 0x33333333U) | (value & 0x33333333U) << 2;
  value = (value >> 4 & 0x0F0F0F0FU) | (value & 0x0F0F0F0FU) << 4;
  return __builtin_bswap32(value);
}

constexpr uint32_t crc(uint32_t value, uint32_t data, uint32_t polynomial, unsigned count) {
  for (unsigned i = 0; i < count; ++i) {
    value = (value >> 1 | data >> i << 31) ^ ((value & 1) != 0 ? polynomial : 0);
  }
  return value;
}

}  // namespace weft::model
