#include "tb/harness/debugger/locations.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <set>

#include "tb/harness/debugger/names.hpp"
#include "tools/support/error.hpp"

namespace weft::harness {
namespace {

using toolchain::AddressRange;

AddressRange word_at(uint32_t address) { return {address, address + 4}; }

// The line's first instruction in each function that holds some of it, and in each inlined copy.
std::vector<AddressRange> find_line(const DebugInfo& info, std::string_view file, unsigned line) {
  std::vector<uint32_t> starts = info.inlined_calls_at(file, line);
  for (const toolchain::SourceLine& entry : info.image().lines) {
    if (entry.line == line && names_file(file, entry.file)) starts.push_back(entry.address);
  }
  std::ranges::sort(starts);
  std::vector<AddressRange> found;
  std::set<std::pair<const toolchain::Symbol*, Dwarf_Off>> seen;
  for (const uint32_t address : starts) {
    const std::vector<SourceFunction> functions = info.functions_at(address);
    const auto own = std::ranges::find(functions, line, &SourceFunction::line);
    if (own != functions.end() &&
        seen.emplace(info.image().function_at(address), own->identity()).second) {
      found.push_back(word_at(address));
    }
  }
  return found;
}

bool is_address(std::string_view text) {
  return std::isdigit(static_cast<unsigned char>(text[0])) != 0;
}

// Link-time optimisation tells static functions of one name apart as f, f.1 and so on.
SourceName source_name_of(const toolchain::Symbol& symbol) {
  const size_t dot = symbol.name.find('.', 1);
  const bool is_numbered = symbol.kind == toolchain::SymbolKind::Function &&
                           dot != std::string::npos && is_address(&symbol.name[dot + 1]);
  return SourceName(is_numbered ? symbol.name.substr(0, dot) : symbol.name);
}

std::vector<AddressRange> find_symbols(const toolchain::Image& image, const NamedPlace& place,
                                       bool in_any_scope) {
  std::vector<AddressRange> found;
  for (const toolchain::Symbol& symbol : image.symbols) {
    const SourceName name = source_name_of(symbol);
    const bool may_be_inner = in_any_scope && symbol.kind == toolchain::SymbolKind::Function;
    if (symbol.name == place.name ||
        (may_be_inner ? name.ends_with(place.name) : name.is(place.name))) {
      const uint32_t size = symbol.size != 0 ? symbol.size : 4;
      found.insert(symbol.global ? found.begin() : found.end(),
                   place.within({symbol.value, symbol.value + size}));
    }
  }
  return found;
}

}  // namespace

NamedPlace::NamedPlace(std::string_view text) : name(text) {
  const size_t plus = text.rfind('+');
  if (plus == std::string_view::npos) return;
  const std::string after(text.substr(plus + 1));
  const bool is_operator = text.find("operator+") != std::string_view::npos;
  if (is_operator && (after.empty() || !is_address(after))) return;
  name.resize(plus);
  offset = after;
}

AddressRange NamedPlace::within(AddressRange whole) const {
  return offset ? word_at(whole.begin + parse_number(*offset)) : whole;
}

uint32_t parse_number(std::string_view text) {
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  const std::string_view digits = text.substr(is_hex ? 2 : 0);
  uint32_t value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, is_hex ? 16 : 10);
  if (error != std::errc{} || end != digits.end())
    support::fail("`{}` is not a 32-bit number", text);
  return value;
}

unsigned line_of(std::string_view text) {
  const size_t colon = text.rfind(':');
  const bool has_number = colon != std::string_view::npos && colon + 1 < text.size() &&
                          is_address(text.substr(colon + 1));
  return has_number ? parse_number(text.substr(colon + 1)) : 0;
}

std::vector<uint32_t> find_breakpoints(const DebugInfo& info, std::string_view text) {
  const NamedPlace place(text);
  const bool is_line = line_of(text) != 0;
  const bool is_exact = !is_line && (is_address(text) || place.offset);
  std::vector<uint32_t> addresses;
  for (const AddressRange& range :
       is_line || is_exact ? find_location(info, text) : find_symbols(info.image(), place, true)) {
    addresses.push_back(is_exact ? range.begin : info.stop_for(range.begin));
  }
  for (const uint32_t address : info.inlined_calls_of(text)) addresses.push_back(address);
  return addresses;
}

std::vector<AddressRange> find_location(const DebugInfo& info, std::string_view text) {
  if (const unsigned line = line_of(text))
    return find_line(info, text.substr(0, text.rfind(':')), line);
  if (is_address(text)) return {word_at(parse_number(text))};
  return find_symbols(info.image(), NamedPlace(text), false);
}

}  // namespace weft::harness
