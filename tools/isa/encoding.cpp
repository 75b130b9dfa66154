#include <algorithm>
#include <utility>
#include <vector>

#include "tools/isa/isa.hpp"

namespace weft::isa {
namespace {

constexpr std::array<uint8_t, 12> kBitPositions{32, 1, 2, 3, 4, 5, 6, 7, 8, 16, 24, 32};
constexpr unsigned kPrefix = 0xF000;
constexpr unsigned kPrefixBits = 10;
constexpr unsigned kLongForm = 0xF800;

// A halfword holds up to three operands below 12. Their low two bits are stored as they are, and
// the rest as one base-3 number.
struct Packed {
  unsigned count = 0;
  std::array<uint8_t, 3> operands{};
  unsigned opcode = 0;
};

unsigned pack(unsigned x, unsigned y, unsigned z) {
  return (x / 4 + 3 * (y / 4) + 9 * (z / 4)) << 6 | (x % 4) << 4 | (y % 4) << 2 | z % 4;
}

unsigned pack(unsigned x, unsigned y) {
  const unsigned high = x / 4 + 3 * (y / 4);
  return (high < 5 ? (27 + high) << 6 : (22 + high) << 6 | 0x20) | (x % 4) << 2 | y % 4;
}

Packed unpack(unsigned halfword) {
  const auto operand = [&](unsigned high, unsigned shift) {
    return static_cast<uint8_t>(4 * high + (halfword >> shift & 3));
  };
  unsigned high = halfword >> 6 & 31;
  if (high < 27) {
    return {3,
            {operand(high % 3, 4), operand(high / 3 % 3, 2), operand(high / 9, 0)},
            halfword & 0xF800};
  }
  if ((halfword >> 5 & 63) != 63) {
    high += 5 * (halfword >> 5 & 1) - 27;
    return {2, {operand(high % 3, 2), operand(high / 3, 0)}, halfword & 0xF810};
  }
  if ((halfword & 15) < kGeneralRegisters) {
    return {1, {static_cast<uint8_t>(halfword & 15)}, halfword & 0xFFF0};
  }
  return {0, {}, halfword};
}

unsigned immediate_bits(Format format) { return format == Format::U10 ? 10 : 6; }

// The field of a packed format that holds the immediate, or 0.
char immediate_field(Format format) {
  if (format == Format::Rus) return 'b';
  return format == Format::R2us || format == Format::L2rus ? 'c' : 0;
}

// How many operands the first and the second halfword pack.
std::pair<unsigned, unsigned> operand_counts(Format format) {
  switch (format) {
    case Format::R1:
      return {1, 0};
    case Format::R2:
    case Format::Rus:
    case Format::L2r:
      return {2, 0};
    case Format::R3:
    case Format::R2us:
    case Format::L3r:
    case Format::L2rus:
      return {3, 0};
    case Format::L4r:
      return {3, 1};
    case Format::L5r:
      return {3, 2};
    case Format::L6r:
      return {3, 3};
    default:
      return {0, 0};
  }
}

// The rows whose only or last halfword starts with the same five bits as `halfword`.
const std::vector<const Row*>& candidates(unsigned halfword) {
  static const auto groups = [] {
    std::array<std::vector<const Row*>, 32> result;
    for (const Row& entry : kTable) result[entry.bits >> 11 & 31].push_back(&entry);
    return result;
  }();
  return groups[halfword >> 11];
}

std::optional<Instruction> decode_immediate_form(unsigned halfword, unsigned prefix, uint8_t size) {
  const auto a = static_cast<uint8_t>(halfword >> 6 & 15);
  for (const Row* entry : candidates(halfword)) {
    const Format format = entry->format;
    const unsigned mask = format == Format::U6 ? 0xFFC0 : 0xFC00;
    if (!takes_prefix(format) || (halfword & mask) != entry->bits) continue;
    if (format == Format::Ru6 && a >= kGeneralRegisters) continue;
    Instruction result{entry->opcode, size};
    if (format == Format::Ru6 || format == Format::Ru6Wide) result.a = a;
    result.immediate = prefix << immediate_bits(format) | (halfword & max_immediate(format, 2));
    return result;
  }
  return std::nullopt;
}

std::optional<Instruction> decode_packed(const Packed& first, const Packed& second, uint8_t size) {
  const uint32_t bits = size == 2 ? first.opcode : first.opcode << 16 | second.opcode;
  for (const Row* entry : candidates(bits & 0xFFFF)) {
    if (entry->bits != bits || takes_prefix(entry->format)) continue;
    if (operand_counts(entry->format) != std::pair{first.count, second.count}) continue;
    const auto [a, b, c] = first.operands;
    const auto [d, e, f] = second.operands;
    Instruction result{entry->opcode, size, a, b, c, d, e, f};
    if (const char letter = immediate_field(entry->format)) {
      const uint8_t value = std::exchange(result.field(letter), 0);
      result.immediate = entry->takes_bit_position() ? kBitPositions[value] : value;
    }
    return result;
  }
  return std::nullopt;
}

unsigned pack_fields(unsigned count, unsigned x, unsigned y, unsigned z) {
  if (count == 3) return pack(x, y, z);
  if (count == 2) return pack(x, y);
  return count == 1 ? x : 0;
}

}  // namespace

bool takes_prefix(Format format) { return format >= Format::Ru6 && format <= Format::U10; }

uint32_t max_immediate(Format format, unsigned size) {
  if (!takes_prefix(format)) return kGeneralRegisters - 1;
  return (1U << (immediate_bits(format) + (size == 4 ? kPrefixBits : 0))) - 1;
}

bool immediate_fits(Opcode opcode, int64_t value) {
  if (row(opcode).takes_bit_position()) {
    return std::find(kBitPositions.begin(), kBitPositions.end(), value) != kBitPositions.end();
  }
  return value >= 0 && value <= max_immediate(row(opcode).format, 4);
}

std::optional<Instruction> decode(uint16_t first, uint16_t second) {
  if (!is_long(first)) {
    if (const auto result = decode_immediate_form(first, 0, 2)) return result;
    return decode_packed(unpack(first), {}, 2);
  }
  if (first >= kLongForm) return decode_packed(unpack(first), unpack(second), 4);
  if (first - kPrefix >= 1U << kPrefixBits) return std::nullopt;
  return decode_immediate_form(second, first - kPrefix, 4);
}

std::optional<Instruction> decode(std::span<const uint8_t> code) {
  if (code.size() < 2) return std::nullopt;
  const uint16_t first = code[0] | code[1] << 8;
  if (!is_long(first)) return decode(first, 0);
  if (code.size() < 4) return std::nullopt;
  return decode(first, code[2] | code[3] << 8);
}

unsigned encoded_size(const Instruction& instruction) {
  const Format format = row(instruction.opcode).format;
  if (!takes_prefix(format)) return format >= Format::L2r ? 4 : 2;
  return instruction.immediate > max_immediate(format, 2) ? 4 : instruction.size;
}

uint32_t encode(const Instruction& instruction) {
  const Row& entry = row(instruction.opcode);
  if (takes_prefix(entry.format)) {
    const uint32_t body =
        entry.bits | instruction.a << 6 | (instruction.immediate & max_immediate(entry.format, 2));
    if (encoded_size(instruction) == 2) return body;
    return body << 16 | kPrefix | instruction.immediate >> immediate_bits(entry.format);
  }
  Instruction fields = instruction;
  if (const char letter = immediate_field(entry.format)) {
    const auto* position = std::find(kBitPositions.begin(), kBitPositions.end(), fields.immediate);
    fields.field(letter) =
        entry.takes_bit_position() ? position - kBitPositions.begin() : fields.immediate;
  }
  const auto [first_count, second_count] = operand_counts(entry.format);
  const uint32_t first = pack_fields(first_count, fields.a, fields.b, fields.c);
  if (encoded_size(instruction) == 2) return entry.bits | first;
  const uint32_t second = pack_fields(second_count, fields.d, fields.e, fields.f);
  return (entry.bits | second) << 16 | entry.bits >> 16 | first;
}

}  // namespace weft::isa
