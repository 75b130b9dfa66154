#include "tb/harness/debugger/source_frame.hpp"

#include <dwarf.h>

#include <algorithm>
#include <bit>
#include <set>

#include "tb/harness/debugger/variable_location.hpp"
#include "tools/support/error.hpp"

namespace weft::harness {
namespace {

// The length of a variable-length array is in a variable of its own.
TypePointer with_lengths(const SourceFrame& frame, const TypePointer& type) {
  if (type->kind == Type::Kind::kPointer && type->target->kind == Type::Kind::kArray) {
    return pointer_to(with_lengths(frame, type->target));
  }
  if (type->kind != Type::Kind::kArray) return type;
  std::optional<uint32_t> count = type->count;
  if (!count && type->entry) {
    try {
      count = frame.bits_of(locate_variable(frame, *type->entry, integer_type(4, false)));
    } catch (const OptimisedOut&) {
      count.reset();
    }
  }
  return array_of(with_lengths(frame, type->target), count);
}

}  // namespace

uint64_t extend_bits(uint64_t bits, unsigned count, bool is_signed) {
  if (count == 0 || count >= 64) return bits;
  const uint64_t raised = bits << (64 - count);
  return is_signed ? static_cast<int64_t>(raised) >> (64 - count) : raised >> (64 - count);
}

Value Value::of_bits(TypePointer type, uint64_t bits) {
  Bytes bytes(type->size);
  for (size_t i = 0; i < std::min(bytes.size(), sizeof bits); ++i) bytes[i] = bits >> 8 * i;
  return {std::move(type), std::nullopt, std::move(bytes)};
}

Value SourceFrame::value_of(Dwarf_Die variable) const {
  return locate_variable(*this, variable, with_lengths(*this, info.complete(type_of(variable))));
}

std::vector<Dwarf_Die> SourceFrame::variables() const {
  std::vector<Dwarf_Die> visible;
  std::set<std::string> names{""};
  for (const Dwarf_Die& scope : function.scopes) {
    for (const Dwarf_Die& variable : variables_of(scope)) {
      const std::string name = name_of(variable);
      // The compiler and the runtime's macros declare some of their own.
      const bool is_internal = name.starts_with("__vla_expr") || name.starts_with("__weft_");
      if (!is_internal && names.insert(name).second) visible.push_back(variable);
    }
  }
  return visible;
}

std::vector<Dwarf_Die> SourceFrame::parameters() const {
  if (function.scopes.empty()) return {};
  std::vector<Dwarf_Die> parameters = variables_of(function.scopes.back());
  std::erase_if(parameters, [](Dwarf_Die entry) {
    return dwarf_tag(&entry) != DW_TAG_formal_parameter || name_of(entry).empty();
  });
  return parameters;
}

Value SourceFrame::part_of(const Value& whole, const TypePointer& type, int64_t offset) const {
  Value part{info.complete(type)};
  if (whole.address) {
    part.address = *whole.address + offset;
    return part;
  }
  for (size_t at = offset; part.bytes.size() < part.type->size; ++at) {
    part.bytes.push_back(at < whole.bytes.size() ? whole.bytes[at] : std::nullopt);
  }
  return part;
}

Value SourceFrame::member_of(const Value& structure, const Member& member) const {
  if (!member.bit_offset) support::fail("the virtual base {} cannot be found", member.type->name);
  if (member.bits == 0) return part_of(structure, member.type, *member.bit_offset / 8);
  uint64_t bits = 0;
  try {
    for (unsigned i = 0; i < std::min(member.bits, 64U); ++i) {
      const int64_t position = *member.bit_offset + i;
      const uint64_t byte = bits_of(part_of(structure, integer_type(1, false), position >> 3));
      bits |= (byte >> (position & 7) & 1) << i;
    }
  } catch (const OptimisedOut&) {
    return {member.type, std::nullopt, Value::Bytes(member.type->size)};
  }
  return Value::of_bits(member.type, extend_bits(bits, member.bits, member.type->is_signed));
}

std::vector<uint8_t> SourceFrame::bytes_of(const Value& value) const {
  std::vector<uint8_t> bytes(value.type->size);
  if (value.address) {
    if (!read_memory(*value.address, bytes)) {
      support::fail("there is no RAM at {:#010x}", *value.address);
    }
    return bytes;
  }
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (i >= value.bytes.size() || !value.bytes[i]) throw OptimisedOut{};
    bytes[i] = *value.bytes[i];
  }
  return bytes;
}

uint64_t SourceFrame::bits_of(const Value& value) const {
  const std::vector<uint8_t> bytes = bytes_of(value);
  uint64_t bits = 0;
  for (size_t i = 0; i < std::min(bytes.size(), sizeof bits); ++i) {
    bits |= uint64_t{bytes[i]} << 8 * i;
  }
  return extend_bits(bits, 8 * bytes.size(), value.type->is_signed);
}

double SourceFrame::float_of(const Value& value) const {
  const uint64_t bits = bits_of(value);
  if (value.type->kind != Type::Kind::kFloat) {
    return value.type->is_signed ? static_cast<double>(static_cast<int64_t>(bits))
                                 : static_cast<double>(bits);
  }
  if (value.type->size == sizeof(float)) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  return std::bit_cast<double>(bits);
}

}  // namespace weft::harness
