#include "tb/harness/debugger/locations.hpp"

#include <cctype>
#include <charconv>

#include "tools/support/error.hpp"

namespace weft::harness {
namespace {

using toolchain::AddressRange;

AddressRange word_at(uint32_t address) { return {address, address + 4}; }

// The line's first instruction in each function that holds some of it.
std::vector<AddressRange> find_line(const toolchain::Image& image, std::string_view file,
                                    unsigned line) {
  std::vector<AddressRange> found;
  const toolchain::Symbol* latest_function = nullptr;
  for (const toolchain::SourceLine& entry : image.lines) {
    const bool in_file = entry.file == file || entry.file.ends_with(fmt::format("/{}", file));
    if (entry.line != line || !in_file) continue;
    const toolchain::Symbol* function = image.function_at(entry.address);
    if (found.empty() || function != latest_function) found.push_back(word_at(entry.address));
    latest_function = function;
  }
  return found;
}

}  // namespace

uint32_t parse_number(std::string_view text) {
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  const std::string_view digits = text.substr(is_hex ? 2 : 0);
  uint32_t value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, is_hex ? 16 : 10);
  if (error != std::errc{} || end != digits.end())
    support::fail("`{}` is not a 32-bit number", text);
  return value;
}

std::vector<AddressRange> find_location(const toolchain::Image& image, std::string_view text) {
  if (const size_t colon = text.rfind(':'); colon != std::string_view::npos) {
    return find_line(image, text.substr(0, colon), parse_number(text.substr(colon + 1)));
  }
  if (std::isdigit(static_cast<unsigned char>(text[0])) != 0) return {word_at(parse_number(text))};

  const size_t plus = text.find('+');
  const toolchain::Symbol* symbol = image.find_symbol(text.substr(0, plus));
  if (symbol == nullptr) return {};
  if (plus != std::string_view::npos) {
    return {word_at(symbol->value + parse_number(text.substr(plus + 1)))};
  }
  return {symbol->size != 0 ? AddressRange{symbol->value, symbol->value + symbol->size}
                            : word_at(symbol->value)};
}

}  // namespace weft::harness
