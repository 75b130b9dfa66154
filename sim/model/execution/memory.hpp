// RAM, with the decoded form of each instruction that has run from it.
#pragma once

#include <weft/arch.h>

#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "tools/isa/isa.hpp"

namespace weft::model {

static_assert(std::endian::native == std::endian::little);

// An instruction in eight bytes. No format has both an immediate and a third register.
struct Decoded {
  static constexpr auto kUnknown = static_cast<isa::Opcode>(isa::kTable.size());

  isa::Opcode opcode = kUnknown;
  uint8_t size = 0;
  uint8_t a = 0;
  uint8_t b = 0;
  uint32_t immediate = 0;  // or else the fields c to f, a byte each

  unsigned c() const { return immediate & 0xFF; }
  unsigned d() const { return immediate >> 8 & 0xFF; }
  unsigned e() const { return immediate >> 16 & 0xFF; }
  unsigned f() const { return immediate >> 24; }
};

// A view, so that the interpreter can keep it in host registers.
class Ram {
 public:
  Ram(uint8_t* bytes, Decoded* decoded, uint32_t size)
      : bytes_(bytes), decoded_(decoded), size_(size) {}

  uint32_t end() const { return WEFT_RAM_BASE + size_; }
  bool holds(uint32_t address, unsigned alignment) const {
    return address - WEFT_RAM_BASE < size_ && address % alignment == 0;
  }

  uint32_t load(uint32_t address, unsigned size) const {
    uint32_t value = 0;
    std::memcpy(&value, bytes_ + (address - WEFT_RAM_BASE), size);
    return value;
  }

  void store(uint32_t address, unsigned size, uint32_t value) const {
    std::memcpy(bytes_ + (address - WEFT_RAM_BASE), &value, size);
    // The halfword before may start an instruction that reaches into this one.
    Decoded* first = &decoded(address);
    first[-1].opcode = first[0].opcode = first[(size - 1) / 2].opcode = Decoded::kUnknown;
  }

  // At `end()` too, where it is always unknown.
  Decoded& decoded(uint32_t address) const { return decoded_[(address - WEFT_RAM_BASE) / 2]; }

 private:
  uint8_t* bytes_;
  Decoded* decoded_;
  uint32_t size_;
};

class Memory {
 public:
  explicit Memory(uint32_t size) : bytes_(size), decoded_(size / 2 + 2) {}

  Ram ram() { return {bytes_.data(), &decoded_[1], static_cast<uint32_t>(bytes_.size())}; }

 private:
  std::vector<uint8_t> bytes_;
  std::vector<Decoded> decoded_;  // with one to spare at each end
};

}  // namespace weft::model
