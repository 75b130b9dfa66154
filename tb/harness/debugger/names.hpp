// The names of C++, which a user can type in several ways.
#pragma once

#include <string>
#include <string_view>

namespace weft::harness {

// The parts of a symbol's name, with no blanks, return type or unnamed namespace.
struct SourceName {
  explicit SourceName(const std::string& symbol);

  // Whether `typed` is this name, with or without its template arguments and its parameters.
  bool is(std::string_view typed) const;
  // The same, but outer namespaces and classes may be left out too, unless `typed` starts with ::.
  bool ends_with(std::string_view typed) const;

  std::string qualified;   // hw::Ring<int,3>::push
  std::string plain;       // hw::Ring::push
  std::string parameters;  // (int)
  std::string qualifiers;  // const
};

std::string without_blanks(std::string_view text);

}  // namespace weft::harness
