#include "tools/toolchain/image/listing.hpp"

#include <weft/arch.h>

#include <algorithm>

#include "tools/support/error.hpp"

namespace weft::toolchain {
namespace {

uint16_t halfword_at(const Image& image, uint32_t address) {
  const uint32_t offset = address - WEFT_RAM_BASE;
  return image.bytes.at(offset) | image.bytes.at(offset + 1) << 8;
}

std::string list_instruction(const Image& image, uint32_t address,
                             const std::optional<isa::Instruction>& instruction) {
  std::string encoding = fmt::format("{:04x}", halfword_at(image, address));
  std::string text = instruction ? isa::disassemble(*instruction) : ".short 0x" + encoding;
  if (instruction && instruction->size == 4) {
    encoding += fmt::format(" {:04x}", halfword_at(image, address + 2));
  }
  if (const auto target =
          instruction ? isa::relative_target(*instruction, address) : std::nullopt) {
    text = fmt::format("{:<24} # {:05x} {}", text, *target, image.describe(*target));
  }
  const bool is_flagged = image.flags[(address - WEFT_RAM_BASE) / 2];
  return fmt::format("  {:05x}:  {:<9}  {} {}\n", address, encoding, is_flagged ? '*' : ' ', text);
}

std::string list_range(const Image& image, AddressRange range, const Symbol* only) {
  std::string text;
  auto symbol = std::partition_point(image.symbols.begin(), image.symbols.end(),
                                     [&](const Symbol& each) { return each.value < range.begin; });
  const SourceLine* last_line = nullptr;
  for (uint32_t address = range.begin & ~1U; address + 2 <= range.end;) {
    const bool is_wanted = only == nullptr || image.function_at(address) == only;
    for (; symbol != image.symbols.end() && symbol->value <= address; ++symbol) {
      if (!is_wanted || symbol->kind == SymbolKind::Constant) continue;
      text +=
          fmt::format("{}{}:\n", symbol->kind == SymbolKind::Function ? "\n" : "", symbol->name);
    }
    const auto instruction = image.is_code(address) ? image.instruction_at(address) : std::nullopt;
    if (is_wanted) {
      const SourceLine* line = image.line_at(address);
      if (line != nullptr && (last_line == nullptr || !line->is_same_line(*last_line))) {
        text += fmt::format("  # {}:{}\n", line->file, line->line);
      }
      last_line = line;
      text += list_instruction(image, address, instruction);
    }
    address += instruction ? instruction->size : 2;
  }
  return text;
}

}  // namespace

std::string list_code(const Image& image, const std::string& function) {
  const Symbol* only = nullptr;
  if (!function.empty()) {
    const Symbol* named = image.find_symbol(function);
    only = named == nullptr ? nullptr : image.function_at(named->value);
    if (only == nullptr) support::fail("the program has no function '{}'", function);
  }
  const uint32_t text_end = WEFT_RAM_BASE + image.text_size;
  std::string text = list_range(image, {WEFT_RAM_BASE, text_end}, only);
  for (const AddressRange& range : image.code) {
    if (range.end > text_end) {
      text += list_range(image, {std::max(range.begin, text_end), range.end}, only);
    }
  }
  return text.erase(0, text.starts_with('\n') ? 1 : 0);
}

}  // namespace weft::toolchain
