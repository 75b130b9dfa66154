#include <weft/arch.h>

#include <algorithm>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"
#include "tools/toolchain/elf/elf_file.hpp"
#include "tools/toolchain/image/line_table.hpp"

namespace weft::toolchain {
namespace {

enum LoadedSection : uint32_t { kText = 1, kData, kZeroed };

constexpr const char* kFlagSection = ".weft.flags";
constexpr const char* kCodeSection = ".weft.code";
constexpr const char* kLineSection = ".debug_line";

ElfSymbol to_elf(const Symbol& symbol, const Image& image) {
  const uint32_t offset = symbol.value - WEFT_RAM_BASE;
  const uint32_t section = offset < image.text_size      ? kText
                           : offset < image.bytes.size() ? kData
                                                         : kZeroed;
  return {symbol.name,
          symbol.value,
          symbol.size,
          static_cast<uint8_t>(symbol.global ? STB_GLOBAL : STB_LOCAL),
          elf_symbol_type(symbol.kind),
          symbol.kind == SymbolKind::Constant ? ElfSymbol::kAbsolute : section};
}

Symbol from_elf(const ElfSymbol& symbol) {
  return {symbol.name, symbol.value, symbol.size,
          symbol.section == ElfSymbol::kAbsolute ? SymbolKind::Constant : symbol_kind(symbol.type),
          symbol.binding != STB_LOCAL};
}

bool has_image_layout(const ElfFile& file) {
  if (file.sections.size() <= kZeroed || !file.find(kFlagSection) || !file.find(kCodeSection)) {
    return false;
  }
  size_t end = WEFT_RAM_BASE;
  for (const uint32_t index : {kText, kData, kZeroed}) {
    const ElfSection& section = file.sections[index];
    if (section.address != end || (section.type == SHT_NOBITS) != (index == kZeroed)) return false;
    end += section.data.size() + section.zeroed_size;
    if (end % 4 != 0) return false;
  }
  return end <= WEFT_RAM_BASE + WEFT_MAX_RAM_BYTES;
}

bool has_valid_code_ranges(const Image& image) {
  uint32_t end = WEFT_RAM_BASE;
  for (const AddressRange& range : image.code) {
    if (range.begin < end || range.end < range.begin) return false;
    end = range.end;
  }
  return end <= WEFT_RAM_BASE + image.bytes.size();
}

}  // namespace

std::string serialize_image(const Image& image) {
  const std::string bytes = pack_records(image.bytes);
  const uint32_t stored = bytes.size();
  ElfFile file{ET_EXEC};
  file.sections.push_back({".text", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, WEFT_RAM_BASE, 4, 0,
                           bytes.substr(0, image.text_size)});
  file.sections.push_back({".data", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE,
                           WEFT_RAM_BASE + image.text_size, 4, 0, bytes.substr(image.text_size)});
  file.sections.push_back({".bss", SHT_NOBITS, SHF_ALLOC | SHF_WRITE, WEFT_RAM_BASE + stored, 4, 0,
                           "", image.memory_size - stored});
  for (const auto& [name, data] : image.information) {
    file.sections.push_back({name, SHT_PROGBITS, 0, 0, 1, 0, data});
  }
  const auto add_table = [&](const char* name, std::string data) {
    file.sections.push_back({name, SHT_PROGBITS, 0, 0, 4, 0, std::move(data)});
  };
  add_table(kFlagSection, pack_records(image.flag_bitmap()));
  add_table(kCodeSection, pack_records(image.code));
  for (const bool global : {false, true}) {
    for (const Symbol& symbol : image.symbols) {
      if (symbol.global == global) file.symbols.push_back(to_elf(symbol, image));
    }
  }
  return write_elf(std::move(file));
}

Image parse_image(std::string contents, const std::string& name) {
  const ElfFile file = read_elf(contents, name, ET_EXEC);
  const auto require = [&](bool condition) {
    if (!condition) support::fail("{}: the program file is damaged", name);
  };
  require(has_image_layout(file));
  Image image;
  image.bytes = unpack_records<uint8_t>(file.sections[kText].data + file.sections[kData].data);
  image.text_size = file.sections[kText].data.size();
  image.memory_size = image.bytes.size() + file.sections[kZeroed].zeroed_size;

  const auto bitmap = unpack_records<uint32_t>(file.find(kFlagSection)->data);
  image.flags.resize(image.bytes.size() / 2);
  for (size_t i = 0; i < image.flags.size() && i / 32 < bitmap.size(); ++i) {
    image.flags[i] = (bitmap[i / 32] >> i % 32 & 1) != 0;
  }
  image.code = unpack_records<AddressRange>(file.find(kCodeSection)->data);
  require(has_valid_code_ranges(image));

  std::transform(file.symbols.begin() + 1, file.symbols.end(), std::back_inserter(image.symbols),
                 from_elf);
  sort_symbols(image.symbols);
  for (const ElfSection& section : std::span(file.sections).subspan(kZeroed + 1)) {
    if (section.type == SHT_PROGBITS && section.name != kFlagSection &&
        section.name != kCodeSection) {
      image.information[section.name] = section.data;
    }
  }
  if (file.find(kLineSection) != nullptr) {
    auto lines = read_line_table(std::move(contents));
    require(lines.has_value());
    image.lines = std::move(*lines);
  }
  return image;
}

Image load_image(const std::filesystem::path& path) {
  return parse_image(support::read_file(path), path);
}

}  // namespace weft::toolchain
