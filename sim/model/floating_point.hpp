// The floating-point instructions of docs/floating-point.md, in the host's own arithmetic. Operands
// and results are the bits of registers.
#pragma once

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <limits>

namespace weft::model {

static_assert(std::numeric_limits<float>::is_iec559 && FLT_EVAL_METHOD == 0,
              "the host must round each operation to IEEE 754 binary32");

inline float as_float(uint32_t bits) { return std::bit_cast<float>(bits); }

inline uint32_t bits_of_float(float value) {
  constexpr uint32_t kOnlyNan = 0x7FC00000;
  return std::isnan(value) ? kOnlyNan : std::bit_cast<uint32_t>(value);
}

template <class Integer>
Integer saturated(float value) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(value)) return 0;
  if (double{value} <= Limits::min()) return Limits::min();
  return double{value} >= Limits::max() ? Limits::max() : static_cast<Integer>(value);
}

inline uint32_t fadd(uint32_t x, uint32_t y) { return bits_of_float(as_float(x) + as_float(y)); }
inline uint32_t fsub(uint32_t x, uint32_t y) { return bits_of_float(as_float(x) - as_float(y)); }
inline uint32_t fmul(uint32_t x, uint32_t y) { return bits_of_float(as_float(x) * as_float(y)); }

inline bool feq(uint32_t x, uint32_t y) { return as_float(x) == as_float(y); }
inline bool flt(uint32_t x, uint32_t y) { return as_float(x) < as_float(y); }
inline bool fle(uint32_t x, uint32_t y) { return as_float(x) <= as_float(y); }
inline bool fun(uint32_t x, uint32_t y) { return std::isunordered(as_float(x), as_float(y)); }

inline uint32_t itof(uint32_t x) {
  return bits_of_float(static_cast<float>(static_cast<int32_t>(x)));
}
inline uint32_t utof(uint32_t x) { return bits_of_float(static_cast<float>(x)); }
inline uint32_t ftoi(uint32_t x) { return saturated<int32_t>(as_float(x)); }
inline uint32_t ftou(uint32_t x) { return saturated<uint32_t>(as_float(x)); }

}  // namespace weft::model
