#include "tools/toolchain/image/image.hpp"

#include <cxxabi.h>
#include <fmt/core.h>
#include <weft/arch.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "tools/toolchain/elf/elf_file.hpp"

namespace weft::toolchain {
namespace {

// The position after the last entry whose `key` is at or below `address`.
template <typename Entry>
auto first_above(const std::vector<Entry>& entries, uint32_t Entry::* key, uint32_t address) {
  return std::partition_point(entries.begin(), entries.end(),
                              [&](const Entry& entry) { return entry.*key <= address; });
}

}  // namespace

std::string demangle(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : symbol;
}

void sort_symbols(std::vector<Symbol>& symbols) {
  const auto key = [](const Symbol& symbol) {
    return std::tuple(symbol.value, symbol.kind == SymbolKind::Function, symbol.global);
  };
  std::stable_sort(symbols.begin(), symbols.end(),
                   [&](const Symbol& left, const Symbol& right) { return key(left) < key(right); });
}

void sort_lines(std::vector<SourceLine>& lines) {
  std::ranges::stable_sort(
      lines, {}, [](const SourceLine& entry) { return std::pair(entry.address, entry.line != 0); });
  const auto kept = std::unique(lines.rbegin(), lines.rend(), [](const auto& a, const auto& b) {
    return a.address == b.address;
  });
  lines.erase(lines.begin(), kept.base());
}

const Symbol* Image::find_symbol(std::string_view name) const {
  const Symbol* found = nullptr;
  for (const Symbol& symbol : symbols) {
    if (symbol.name == name && (found == nullptr || symbol.global)) found = &symbol;
  }
  for (const Symbol& symbol : symbols) {
    if (found != nullptr) break;
    const std::string full = demangle(symbol.name);
    if (full == name || full.substr(0, full.find('(')) == name) found = &symbol;
  }
  return found;
}

const Symbol* Image::function_at(uint32_t address) const {
  if (address - WEFT_RAM_BASE >= text_size && !is_code(address)) return nullptr;
  const Symbol* label = nullptr;
  bool passed_global = false;
  for (auto symbol = first_above(symbols, &Symbol::value, address); symbol != symbols.begin();) {
    --symbol;
    if (symbol->kind == SymbolKind::Constant) continue;
    const bool holds_address = symbol->size == 0 || address - symbol->value < symbol->size;
    if (symbol->kind == SymbolKind::Function) {
      // Without a size, a function ends at the next global label.
      const bool has_ended = symbol->size == 0 ? passed_global : !holds_address;
      return has_ended ? label : &*symbol;
    }
    passed_global |= symbol->global;
    if (label == nullptr && holds_address) label = &*symbol;
  }
  return label;
}

const SourceLine* Image::line_at(uint32_t address) const {
  const auto next = first_above(lines, &SourceLine::address, address);
  return next == lines.begin() || next[-1].line == 0 ? nullptr : &next[-1];
}

std::string Image::describe(uint32_t address) const {
  const Symbol* function = function_at(address);
  std::string text = function == nullptr ? fmt::format("{:#x}", address) : demangle(function->name);
  if (function != nullptr && address != function->value) {
    text += fmt::format("+{:#x}", address - function->value);
  }
  if (const SourceLine* line = line_at(address)) {
    text += fmt::format(" ({}:{})", line->file, line->line);
  }
  return text;
}

// XMOS's format. Each file adds a block of words: its length in bytes, a version, and in version 1
// pairs of an address and an offset into .trap_info_str.
std::string Image::trap_message(uint32_t address) const {
  const auto blocks = information.find(".trap_info");
  const auto texts = information.find(".trap_info_str");
  if (blocks == information.end() || texts == information.end()) return "";
  const auto words = unpack_records<uint32_t>(blocks->second);
  for (size_t start = 0; start + 2 <= words.size() && words[start] >= 8;) {
    const size_t end = std::min<size_t>(start + words[start] / 4, words.size());
    for (size_t pair = start + 2; words[start + 1] == 1 && pair + 2 <= end; pair += 2) {
      if (words[pair] == address && words[pair + 1] < texts->second.size()) {
        return &texts->second[words[pair + 1]];
      }
    }
    start = end;
  }
  return "";
}

bool Image::is_code(uint32_t address) const {
  const auto next = first_above(code, &AddressRange::begin, address);
  return next != code.begin() && next[-1].contains(address);
}

std::optional<isa::Instruction> Image::instruction_at(uint32_t address) const {
  const uint32_t offset = address - WEFT_RAM_BASE;
  if (offset >= bytes.size() || offset % 2 != 0) return std::nullopt;
  return isa::decode(std::span(bytes).subspan(offset));
}

std::vector<std::pair<uint32_t, isa::Instruction>> Image::instructions() const {
  std::vector<std::pair<uint32_t, isa::Instruction>> all;
  for (const AddressRange& range : code) {
    for (uint32_t address = range.begin; address < range.end;) {
      const auto instruction = instruction_at(address);
      if (instruction) all.emplace_back(address, *instruction);
      address += instruction ? instruction->size : 2;
    }
  }
  return all;
}

void Image::set_word(uint32_t address, uint32_t value) {
  for (unsigned i = 0; i < 4; ++i) bytes.at(address - WEFT_RAM_BASE + i) = value >> 8 * i;
}

std::vector<uint32_t> Image::flag_bitmap() const {
  std::vector<uint32_t> words;
  for (size_t i = 0; i < flags.size(); ++i) {
    if (!flags[i]) continue;
    words.resize(i / 32 + 1);
    words.back() |= 1U << i % 32;
  }
  return words;
}

}  // namespace weft::toolchain
