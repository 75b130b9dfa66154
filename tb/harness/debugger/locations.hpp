// What the user types for a number or a place in a program. Bad text throws support::Error.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tb/harness/debugger/debug_info.hpp"

namespace weft::harness {

// Decimal, or hexadecimal after 0x.
uint32_t parse_number(std::string_view text);

// SYMBOL or SYMBOL+OFFSET.
struct NamedPlace {
  explicit NamedPlace(std::string_view text);

  // Given all that the name stands for: the same, or the word at the offset.
  toolchain::AddressRange within(toolchain::AddressRange whole) const;

  std::string name;
  std::optional<std::string> offset;
};

// An address, SYMBOL, SYMBOL+OFFSET or FILE:LINE. A symbol's range has its size, if it has one, and
// any other is a word. Empty if this program has no such place. Of several symbols of one name, a
// global one is first.
std::vector<toolchain::AddressRange> find_location(const DebugInfo& info, std::string_view text);

// The same, but a function or its first line means after its prologue, and wherever it was inlined.
// A function's namespaces and classes may be left out.
std::vector<uint32_t> find_breakpoints(const DebugInfo& info, std::string_view text);

// The LINE of FILE:LINE, or 0 for any other place.
unsigned line_of(std::string_view text);

}  // namespace weft::harness
