#include "tb/harness/debugger/types.hpp"

#include <dwarf.h>
#include <fmt/core.h>

#include <algorithm>

#include "tools/support/error.hpp"

namespace weft::harness {
namespace {

// Damaged DWARF can make a type part of itself.
constexpr unsigned kDeepestType = 200;

TypePointer make_type(Type type) { return std::make_shared<const Type>(std::move(type)); }

TypePointer read_nested_type(std::optional<Dwarf_Die> entry, unsigned depth);

Type read_base_type(Dwarf_Die entry, Type type) {
  const int64_t encoding = number_attribute(entry, DW_AT_encoding).value_or(0);
  type.is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
  if (type.size > sizeof(uint64_t) || type.size == 0 || encoding == DW_ATE_complex_float) {
    return type;
  }
  // A uint8_t is a number, and only a plain char is text.
  type.kind = type.name == "char" ? Type::Kind::kCharacter : Type::Kind::kInteger;
  if (encoding == DW_ATE_boolean) type.kind = Type::Kind::kBoolean;
  if (encoding == DW_ATE_float) type.kind = Type::Kind::kFloat;
  return type;
}

TypePointer read_array_type(Dwarf_Die entry, TypePointer type) {
  std::vector<Dwarf_Die> dimensions = children_of(entry);
  std::ranges::reverse(dimensions);
  for (const Dwarf_Die& dimension : dimensions) {
    std::optional<int64_t> count = number_attribute(dimension, DW_AT_count);
    if (const auto last = number_attribute(dimension, DW_AT_upper_bound)) count = *last + 1;
    Type array = *array_of(type, count);
    array.entry = entry_attribute(dimension, DW_AT_count);
    type = make_type(std::move(array));
  }
  return type;
}

TypePointer read_nested_type(std::optional<Dwarf_Die> entry, unsigned depth) {
  if (!entry) return make_type({});
  if (depth > kDeepestType) support::fail("the program's description of a type is damaged");
  TypePointer inner = read_nested_type(entry_attribute(*entry, DW_AT_type), depth + 1);
  Type type{.name = name_of(*entry), .entry = entry};
  type.size = number_attribute(*entry, DW_AT_byte_size).value_or(0);
  switch (dwarf_tag(&*entry)) {
    case DW_TAG_base_type:
      return make_type(read_base_type(*entry, type));
    case DW_TAG_typedef: {
      Type renamed = *inner;
      renamed.name = type.name;
      return make_type(std::move(renamed));
    }
    case DW_TAG_const_type:
    case DW_TAG_volatile_type:
    case DW_TAG_restrict_type:
    case DW_TAG_atomic_type:
      return inner;
    case DW_TAG_pointer_type:
      return pointer_to(inner);
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
      return make_type({Type::Kind::kReference, inner->name + "&", 4, false, inner});
    case DW_TAG_array_type:
      return read_array_type(*entry, inner);
    case DW_TAG_enumeration_type:
      type.kind = Type::Kind::kEnumeration;
      type.is_signed = inner->is_signed;
      break;
    case DW_TAG_structure_type:
    case DW_TAG_union_type:
    case DW_TAG_class_type:
      type.kind = Type::Kind::kStructure;
      break;
    case DW_TAG_subroutine_type:
      return make_type({Type::Kind::kFunction, "function"});
    case DW_TAG_ptr_to_member_type:
      type.size = inner->kind == Type::Kind::kFunction ? 8 : 4;
      break;
    default:
      break;
  }
  return make_type(std::move(type));
}

Member read_member(Dwarf_Die entry) {
  Member member{name_of(entry), type_of(entry), 0};
  member.bits = number_attribute(entry, DW_AT_bit_size).value_or(0);
  if (has_attribute(entry, DW_AT_data_member_location)) {
    const auto offset = number_attribute(entry, DW_AT_data_member_location);
    member.bit_offset = offset ? std::optional(8 * *offset) : std::nullopt;
  }
  if (const auto offset = number_attribute(entry, DW_AT_data_bit_offset))
    member.bit_offset = offset;
  // The older form counts from the most significant bit of the word that holds the field.
  if (const auto from_top = number_attribute(entry, DW_AT_bit_offset);
      from_top && member.bit_offset) {
    const int64_t word_bits =
        8 * number_attribute(entry, DW_AT_byte_size).value_or(member.type->size);
    *member.bit_offset += word_bits - *from_top - member.bits;
  }
  return member;
}

}  // namespace

std::vector<Dwarf_Die> children_of(Dwarf_Die entry) {
  std::vector<Dwarf_Die> children;
  Dwarf_Die child;
  for (int last = dwarf_child(&entry, &child); last == 0; last = dwarf_siblingof(&child, &child)) {
    children.push_back(child);
  }
  return children;
}

std::string name_of(Dwarf_Die entry) {
  const char* name = dwarf_diename(&entry);
  return name == nullptr ? "" : name;
}

bool has_attribute(Dwarf_Die entry, unsigned name) {
  return dwarf_hasattr_integrate(&entry, name) != 0;
}

std::optional<int64_t> number_attribute(Dwarf_Die entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  if (dwarf_formudata(dwarf_attr_integrate(&entry, name, &attribute), &number) != 0) return {};
  return number;
}

std::optional<Dwarf_Die> entry_attribute(Dwarf_Die entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Die other;
  if (dwarf_formref_die(dwarf_attr_integrate(&entry, name, &attribute), &other) == nullptr) {
    return std::nullopt;
  }
  return other;
}

TypePointer read_type(Dwarf_Die type) { return read_nested_type(type, 0); }

TypePointer type_of(Dwarf_Die entry) {
  return read_nested_type(entry_attribute(entry, DW_AT_type), 0);
}

std::vector<Member> members_of(const Type& structure) {
  std::vector<Member> members;
  for (Dwarf_Die child : children_of(*structure.entry)) {
    const bool is_field =
        dwarf_tag(&child) == DW_TAG_member && !has_attribute(child, DW_AT_declaration);
    if (is_field || dwarf_tag(&child) == DW_TAG_inheritance) members.push_back(read_member(child));
  }
  return members;
}

TypePointer integer_type(uint32_t size, bool is_signed) {
  return make_type({Type::Kind::kInteger, fmt::format("{}int{}_t", is_signed ? "" : "u", 8 * size),
                    size, is_signed});
}

TypePointer float_type(uint32_t size) {
  return make_type({Type::Kind::kFloat, size == sizeof(float) ? "float" : "double", size});
}

TypePointer pointer_to(TypePointer target) {
  return make_type({Type::Kind::kPointer, target->name + "*", 4, false, std::move(target)});
}

TypePointer array_of(TypePointer element, std::optional<uint32_t> count) {
  return make_type({Type::Kind::kArray, element->name + "[]", element->size * count.value_or(0),
                    false, std::move(element), count});
}

TypePointer built_in_type(const std::vector<std::string>& words) {
  const auto has = [&](const char* word) { return std::ranges::count(words, word); };
  if (has("void") != 0) return make_type({});
  if (has("float") + has("double") != 0) return float_type(has("float") != 0 ? 4 : 8);
  if (has("bool") + has("_Bool") != 0) return make_type({Type::Kind::kBoolean, "bool", 1});
  const bool has_sign = has("signed") + has("unsigned") != 0;
  // A plain char is unsigned on this target.
  if (has("char") != 0 && !has_sign) return make_type({Type::Kind::kCharacter, "char", 1});
  if (!has_sign && has("short") + has("int") + has("long") == 0) return nullptr;
  uint32_t size = has("long") > 1 ? 8 : 4;
  if (has("char") + has("short") != 0) size = has("char") != 0 ? 1 : 2;
  return integer_type(size, has("unsigned") == 0);
}

}  // namespace weft::harness
