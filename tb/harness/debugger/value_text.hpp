#pragma once

#include "tb/harness/debugger/source_frame.hpp"

namespace weft::harness {

struct ValueStyle {
  bool is_hexadecimal = false;
  unsigned most_elements = 200;  // in all its arrays and structures, and in each string
};

// As C would write it, such as {x = 1, name = "ab"}. A part that cannot be read says why.
std::string value_text(const SourceFrame& frame, const Value& value, ValueStyle style = {});
// "name = value"
std::string variable_text(const SourceFrame& frame, Dwarf_Die variable, ValueStyle style = {});

inline constexpr const char* kOptimisedOut = "<optimised out>";

}  // namespace weft::harness
