#include "tools/toolchain/object/object.hpp"

#include "tools/support/error.hpp"

namespace weft::toolchain {

unsigned placeholder_size(FixupKind kind) {
  switch (kind) {
    case FixupKind::Data1:
      return 1;
    case FixupKind::Data4:
    case FixupKind::Operand4:
    case FixupKind::RelaxedOperand:
      return 4;
    case FixupKind::Data8:
      return 8;
    case FixupKind::UnsignedLeb:
    case FixupKind::SignedLeb:
      return kLebBytes;
    default:
      return kind < FixupKind::StackExtra ? 2 : 0;
  }
}

std::string Object::describe(Location where) const {
  const std::string& file = files[where.file];
  return where.line == 0 ? file : fmt::format("{}:{}", file, where.line);
}

uint16_t nop_encoding() { return isa::encode({isa::Opcode::Addi}); }

void append_little_endian(std::vector<uint8_t>& bytes, uint64_t value, unsigned count) {
  for (unsigned i = 0; i < count; ++i) bytes.push_back(value >> 8 * i);
}

void append_leb(std::vector<uint8_t>& bytes, int64_t value, bool is_signed, unsigned width) {
  constexpr uint8_t kMore = 0x80;
  constexpr uint8_t kSign = 0x40;
  for (unsigned count = 1;; ++count) {
    const uint8_t low = value & (kMore - 1);
    value = is_signed ? value >> 7 : static_cast<int64_t>(static_cast<uint64_t>(value) >> 7);
    const bool is_last = count >= width && value == (is_signed && (low & kSign) != 0 ? -1 : 0);
    bytes.push_back(is_last ? low : low | kMore);
    if (is_last) return;
  }
}

void append_value(std::vector<uint8_t>& bytes, int64_t value, FixupKind kind) {
  if (kind <= FixupKind::Data8) {
    check_data_fits(value, placeholder_size(kind));
    return append_little_endian(bytes, value, placeholder_size(kind));
  }
  const size_t end = bytes.size() + kLebBytes;
  append_leb(bytes, value, kind == FixupKind::SignedLeb, kLebBytes);
  if (bytes.size() != end) {
    support::fail("value {} is out of range for {} bytes of LEB128", value, kLebBytes);
  }
}

void append_instruction(std::vector<uint8_t>& bytes, const isa::Instruction& instruction) {
  append_little_endian(bytes, isa::encode(instruction), isa::encoded_size(instruction));
}

std::string range_message(isa::Opcode opcode, unsigned size, int64_t value) {
  const isa::Row& row = isa::row(opcode);
  return fmt::format("operand {} is out of range: {} takes {}", value, row.mnemonic(),
                     row.takes_bit_position()
                         ? "1 to 8, 16, 24 or 32"
                         : fmt::format("0 to {}", isa::max_immediate(row.format, size)));
}

bool operand_fits(isa::Opcode opcode, unsigned size, int64_t value) {
  const isa::Format format = isa::row(opcode).format;
  return isa::immediate_fits(opcode, value) &&
         (!isa::takes_prefix(format) || value <= isa::max_immediate(format, size));
}

}  // namespace weft::toolchain
