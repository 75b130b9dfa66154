// ELF files and archives as plain data, by way of libelf. Errors name the file.
#pragma once

#include <elf.h>

#include <bit>
#include <string>
#include <string_view>
#include <vector>

#include "tools/toolchain/image/image.hpp"

namespace weft::toolchain {

// In the section .note.weft. Each version only adds to the one before, so all of them are read.
constexpr uint32_t format_version(uint16_t type) { return type == ET_REL ? 2 : 1; }

struct ElfSection {
  std::string name;
  uint32_t type = SHT_PROGBITS;
  uint32_t flags = 0;
  uint32_t address = 0;
  uint32_t alignment = 1;
  uint32_t info = 0;  // of relocations: the index of their section
  std::string data{};
  uint32_t zeroed_size = 0;  // of SHT_NOBITS
};

struct ElfSymbol {
  static constexpr uint32_t kAbsolute = UINT32_MAX;

  std::string name;
  uint32_t value = 0;
  uint32_t size = 0;
  uint8_t binding = STB_LOCAL;
  uint8_t type = STT_NOTYPE;
  uint32_t section = SHN_UNDEF;
};

uint8_t elf_symbol_type(SymbolKind kind);
SymbolKind symbol_kind(uint8_t elf_type);

// Entry 0 of both lists is ELF's null entry. Local symbols come first.
struct ElfFile {
  uint16_t type = ET_REL;
  std::vector<ElfSection> sections{1};
  std::vector<ElfSymbol> symbols{1};

  const ElfSection* find(std::string_view name) const;
};

// Adds the note, the symbol and string tables, and for a program one segment of all that is loaded.
std::string write_elf(ElfFile file);
ElfFile read_elf(std::string contents, const std::string& name, uint16_t type);

struct ArchiveMember {
  std::string name;  // "library.a(member.o)"
  std::string contents;
  bool is_replaceable = false;  // its definitions give way to earlier ones
};

bool is_archive(std::string_view contents);
std::vector<ArchiveMember> read_archive(std::string contents, const std::string& name);

static_assert(std::endian::native == std::endian::little, "tables are copied as they are");

template <typename Record>
std::string pack_records(const std::vector<Record>& records) {
  return {reinterpret_cast<const char*>(records.data()), records.size() * sizeof(Record)};
}

template <typename Record>
std::vector<Record> unpack_records(const std::string& data) {
  std::vector<Record> records(data.size() / sizeof(Record));
  data.copy(reinterpret_cast<char*>(records.data()), records.size() * sizeof(Record));
  return records;
}

}  // namespace weft::toolchain
