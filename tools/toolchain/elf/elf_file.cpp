#include "tools/toolchain/elf/elf_file.hpp"

#include <ar.h>
#include <gelf.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <memory>

#include "tools/support/error.hpp"
#include "tools/toolchain/elf/elf_handle.hpp"

namespace weft::toolchain {
namespace {

using support::fail;

constexpr std::string_view kNoteSection = ".note.weft";

struct VersionNote {
  Elf32_Nhdr header{sizeof "Weft", sizeof(uint32_t), NT_VERSION};
  char owner[8] = "Weft";
  uint32_t version = 0;
};

template <typename Result>
Result checked(Result result) {
  if (!result) fail("cannot make an ELF file: {}", elf_errmsg(-1));
  return result;
}

uint32_t add_string(std::string& table, const std::string& text) {
  if (text.empty()) return 0;
  table.append(text.c_str(), text.size() + 1);
  return table.size() - text.size() - 1;
}

// Where the tables lie, counted from the first of them.
enum TableOrder : uint32_t { kSymbolTable, kStringTable, kExtendedIndexTable };

void append_tables(ElfFile& file, std::string& strings) {
  std::vector<Elf32_Sym> symbols;
  std::vector<Elf32_Word> extended_indices;
  uint32_t locals = 0;
  for (const ElfSymbol& symbol : file.symbols) {
    const bool absolute = symbol.section == ElfSymbol::kAbsolute;
    const bool extended = !absolute && symbol.section >= SHN_LORESERVE;
    const Elf32_Section section = absolute ? SHN_ABS : extended ? SHN_XINDEX : symbol.section;
    symbols.push_back({add_string(strings, symbol.name), symbol.value, symbol.size,
                       static_cast<uint8_t>(ELF32_ST_INFO(symbol.binding, symbol.type)), 0,
                       section});
    extended_indices.push_back(extended ? symbol.section : 0);
    locals += symbol.binding == STB_LOCAL;
  }
  const bool needs_extended_indices = file.sections.size() >= SHN_LORESERVE;
  file.sections.push_back({".symtab", SHT_SYMTAB, 0, 0, 4, locals, pack_records(symbols)});
  file.sections.push_back({".strtab", SHT_STRTAB});
  if (needs_extended_indices) {
    file.sections.push_back(
        {".symtab_shndx", SHT_SYMTAB_SHNDX, 0, 0, 4, 0, pack_records(extended_indices)});
  }
}

void add_section(Elf* elf, ElfSection& section, uint32_t name, uint32_t tables) {
  Elf_Scn* added = checked(elf_newscn(elf));
  Elf32_Shdr& header = *checked(elf32_getshdr(added));
  header.sh_name = name;
  header.sh_type = section.type;
  header.sh_flags = section.flags;
  header.sh_addr = section.address;
  header.sh_info = section.info;
  if (section.type == SHT_SYMTAB) header.sh_link = tables + kStringTable;
  if (section.type == SHT_RELA || section.type == SHT_SYMTAB_SHNDX) {
    header.sh_link = tables + kSymbolTable;
  }
  Elf_Data& data = *checked(elf_newdata(added));
  data.d_buf = section.data.data();
  data.d_size = section.type == SHT_NOBITS ? section.zeroed_size : section.data.size();
  data.d_align = section.alignment;
}

// The loaded sections come first, and follow each other in the file as they do in memory.
void add_segment(Elf* elf, const ElfFile& file) {
  Elf32_Phdr& segment = *checked(elf32_newphdr(elf, 1));
  checked(elf_update(elf, ELF_C_NULL) > 0);
  const Elf32_Shdr& first = *checked(elf32_getshdr(elf_getscn(elf, 1)));
  segment = {PT_LOAD, first.sh_offset, first.sh_addr, first.sh_addr, 0, 0, PF_R | PF_W | PF_X, 4};
  for (const ElfSection& section : file.sections) {
    if ((section.flags & SHF_ALLOC) == 0) continue;
    segment.p_filesz += section.data.size();
    segment.p_memsz += section.data.size() + section.zeroed_size;
  }
  elf32_getehdr(elf)->e_entry = first.sh_addr;
}

[[noreturn]] void fail_damaged(const std::string& name) {
  fail("{}: the ELF file is truncated or damaged", name);
}

void check_header(Elf* elf, size_t file_size, const std::string& name, uint16_t type) {
  GElf_Ehdr header;
  if (gelf_getehdr(elf, &header) == nullptr) fail_damaged(name);
  if (header.e_machine != EM_XCORE || header.e_ident[EI_CLASS] != ELFCLASS32 ||
      header.e_ident[EI_DATA] != ELFDATA2LSB) {
    fail("{}: an ELF file for another processor (machine {}); build it with weft cc", name,
         header.e_machine);
  }
  if (header.e_type != type) {
    fail("{}: {}", name,
         type == ET_EXEC ? "not a linked program; link it with weft cc" : "not an object file");
  }
  if (header.e_shoff + std::max<size_t>(header.e_shnum, 1) * sizeof(Elf32_Shdr) > file_size) {
    fail_damaged(name);
  }
}

void check_version(const ElfFile& file, const std::string& name) {
  const ElfSection* note = file.find(kNoteSection);
  if (note == nullptr || note->data.size() != sizeof(VersionNote)) {
    fail("{}: not made by weft cc", name);
  }
  const uint32_t version = unpack_records<VersionNote>(note->data)[0].version;
  if (version == 0 || version > format_version(file.type)) {
    fail("{}: format version {}, but this weft reads version {}; build it again", name, version,
         format_version(file.type));
  }
}

void read_sections(Elf* elf, size_t file_size, ElfFile& file, const std::string& name) {
  size_t strings = 0;
  if (elf_getshdrstrndx(elf, &strings) != 0) fail_damaged(name);
  size_t total_size = 0;
  for (Elf_Scn* next = nullptr; (next = elf_nextscn(elf, next)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(next, &header) == nullptr) fail_damaged(name);
    const char* section_name = elf_strptr(elf, strings, header.sh_name);
    if (section_name == nullptr) fail_damaged(name);
    ElfSection& section = file.sections.emplace_back();
    section.name = section_name;
    section.type = header.sh_type;
    section.flags = header.sh_flags;
    section.address = header.sh_addr;
    section.alignment = header.sh_addralign;
    section.info = header.sh_info;
    if (header.sh_type == SHT_NOBITS) {
      section.zeroed_size = header.sh_size;
    } else if (header.sh_size != 0) {
      const Elf_Data* data = elf_rawdata(next, nullptr);
      if (data != nullptr) total_size += data->d_size;
      if (data == nullptr || total_size > file_size) fail_damaged(name);
      section.data.assign(static_cast<const char*>(data->d_buf), data->d_size);
    }
  }
}

void read_symbols(ElfFile& file, const std::string& name) {
  const ElfSection* table = file.find(".symtab");
  const ElfSection* strings = file.find(".strtab");
  if (table == nullptr || strings == nullptr) fail("{}: its symbol table is missing", name);
  const ElfSection* extension = file.find(".symtab_shndx");
  const auto extended = unpack_records<Elf32_Word>(extension ? extension->data : "");
  const auto symbols = unpack_records<Elf32_Sym>(table->data);
  for (size_t i = 1; i < symbols.size(); ++i) {
    const Elf32_Sym& symbol = symbols[i];
    uint32_t section = symbol.st_shndx;
    if (section == SHN_XINDEX && i < extended.size()) section = extended[i];
    if (symbol.st_shndx == SHN_ABS) {
      section = ElfSymbol::kAbsolute;
    } else if (section >= file.sections.size()) {
      fail_damaged(name);
    }
    if (symbol.st_name >= strings->data.size()) fail_damaged(name);
    file.symbols.push_back({&strings->data[symbol.st_name], symbol.st_value, symbol.st_size,
                            static_cast<uint8_t>(ELF32_ST_BIND(symbol.st_info)),
                            static_cast<uint8_t>(ELF32_ST_TYPE(symbol.st_info)), section});
  }
}

}  // namespace

ElfHandle open_elf(std::string& contents) {
  elf_version(EV_CURRENT);
  return {elf_memory(contents.data(), contents.size()), elf_end};
}

uint8_t elf_symbol_type(SymbolKind kind) {
  if (kind == SymbolKind::Function) return STT_FUNC;
  return kind == SymbolKind::Object ? STT_OBJECT : STT_NOTYPE;
}

SymbolKind symbol_kind(uint8_t elf_type) {
  if (elf_type == STT_FUNC) return SymbolKind::Function;
  return elf_type == STT_OBJECT ? SymbolKind::Object : SymbolKind::Label;
}

const ElfSection* ElfFile::find(std::string_view name) const {
  // From the back, so that a user's section cannot pass for one of the tables.
  const auto found = std::find_if(sections.rbegin(), sections.rend(),
                                  [&](const ElfSection& section) { return section.name == name; });
  return found == sections.rend() ? nullptr : &*found;
}

std::string write_elf(ElfFile file) {
  const std::vector<VersionNote> note{{.version = format_version(file.type)}};
  file.sections.push_back({std::string(kNoteSection), SHT_NOTE, 0, 0, 4, 0, pack_records(note)});
  const uint32_t tables = file.sections.size();
  std::string strings(1, '\0');
  append_tables(file, strings);
  std::vector<uint32_t> names;
  names.reserve(file.sections.size());
  for (const ElfSection& section : file.sections)
    names.push_back(add_string(strings, section.name));
  file.sections[tables + kStringTable].data = std::move(strings);

  // libelf writes only to a file descriptor.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> memory{
      checked(fdopen(memfd_create("elf", MFD_CLOEXEC), "w+")), std::fclose};
  elf_version(EV_CURRENT);
  const ElfHandle elf{checked(elf_begin(fileno(memory.get()), ELF_C_WRITE, nullptr)), elf_end};
  Elf32_Ehdr& header = *checked(elf32_newehdr(elf.get()));
  header.e_ident[EI_DATA] = ELFDATA2LSB;
  header.e_type = file.type;
  header.e_machine = EM_XCORE;
  header.e_version = EV_CURRENT;
  for (size_t i = 1; i < file.sections.size(); ++i) {
    add_section(elf.get(), file.sections[i], names[i], tables);
  }
  header.e_shstrndx = tables + kStringTable < SHN_LORESERVE ? tables + kStringTable : SHN_XINDEX;
  if (header.e_shstrndx == SHN_XINDEX) {
    elf32_getshdr(elf_getscn(elf.get(), 0))->sh_link = tables + kStringTable;
  }
  if (file.type == ET_EXEC) add_segment(elf.get(), file);
  const auto size = elf_update(elf.get(), ELF_C_WRITE);
  checked(size > 0);
  std::string contents(size, '\0');
  checked(pread(fileno(memory.get()), contents.data(), size, 0) == size);
  return contents;
}

ElfFile read_elf(std::string contents, const std::string& name, uint16_t type) {
  if (contents.starts_with("XMOS")) {
    fail("{}: an .xe file can only be the program of `weft run`, `weft debug` or `weft dis`", name);
  }
  if (!contents.starts_with(ELFMAG)) fail("{}: not an ELF file", name);
  const ElfHandle elf = open_elf(contents);
  check_header(elf.get(), contents.size(), name, type);
  ElfFile file{type};
  read_sections(elf.get(), contents.size(), file, name);
  check_version(file, name);
  read_symbols(file, name);
  return file;
}

bool is_archive(std::string_view contents) { return contents.starts_with(ARMAG); }

std::vector<ArchiveMember> read_archive(std::string contents, const std::string& name) {
  const ElfHandle archive = open_elf(contents);
  std::vector<ArchiveMember> members;
  // libelf ends quietly at a damaged header, and shortens a member that is cut off.
  size_t end = SARMAG;
  for (Elf_Cmd next = ELF_C_READ_MMAP; next != ELF_C_NULL;) {
    const ElfHandle member{elf_begin(-1, next, archive.get()), elf_end};
    const Elf_Arhdr* header = member ? elf_getarhdr(member.get()) : nullptr;
    if (header == nullptr || header->ar_size < 0) break;
    const size_t begin = elf_getbase(member.get());
    end = begin + header->ar_size;
    if (end > contents.size()) break;
    if (header->ar_name[0] != '/') {  // not the index or the table of long names
      members.push_back(
          {fmt::format("{}({})", name, header->ar_name), contents.substr(begin, end - begin)});
    }
    next = elf_next(member.get());
  }
  if (end + end % 2 != contents.size()) fail("{}: the archive is truncated or damaged", name);
  return members;
}

}  // namespace weft::toolchain
