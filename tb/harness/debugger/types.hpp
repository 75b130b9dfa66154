// The types of a program's variables, from DWARF.
#pragma once

#include <elfutils/libdw.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace weft::harness {

// libdw's functions want a pointer to an entry that they may change, so these take a copy.
std::vector<Dwarf_Die> children_of(Dwarf_Die entry);
// Each also looks in the declaration or the inline function that the entry comes from.
std::string name_of(Dwarf_Die entry);
bool has_attribute(Dwarf_Die entry, unsigned name);
std::optional<int64_t> number_attribute(Dwarf_Die entry, unsigned name);
std::optional<Dwarf_Die> entry_attribute(Dwarf_Die entry, unsigned name);

struct Type;
using TypePointer = std::shared_ptr<const Type>;

struct Type {
  enum class Kind {
    kOther,  // void, or something of which only the bytes can be shown
    kInteger,
    kCharacter,
    kBoolean,
    kEnumeration,
    kFloat,
    kPointer,
    kReference,
    kArray,
    kStructure,  // or a union or a class
    kFunction
  };

  Kind kind = Kind::kOther;
  std::string name = "void";
  uint32_t size = 0;
  bool is_signed = false;
  TypePointer target{};              // what it points to or is an array of
  std::optional<uint32_t> count{};   // of an array's elements
  std::optional<Dwarf_Die> entry{};  // with the members, or a variable with an array's count

  bool is_integer() const { return kind >= Kind::kInteger && kind <= Kind::kEnumeration; }
};

struct Member {
  std::string name;  // empty for an unnamed structure or union, and for a base class
  TypePointer type;
  std::optional<int64_t> bit_offset;  // none for a virtual base class
  unsigned bits = 0;                  // of a bit-field
};

TypePointer read_type(Dwarf_Die type);
// That of a variable or a member, or what a function returns.
TypePointer type_of(Dwarf_Die entry);
std::vector<Member> members_of(const Type& structure);

TypePointer integer_type(uint32_t size, bool is_signed);
TypePointer float_type(uint32_t size);
TypePointer pointer_to(TypePointer target);
TypePointer array_of(TypePointer element, std::optional<uint32_t> count);
// One of C's own, from words such as "unsigned short". Null if they name none.
TypePointer built_in_type(const std::vector<std::string>& words);

}  // namespace weft::harness
