#include "tools/toolchain/object/object.hpp"

#include <fmt/core.h>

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
