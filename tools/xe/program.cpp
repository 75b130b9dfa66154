#include "tools/xe/program.hpp"

#include <gelf.h>

#include <algorithm>
#include <set>

#include "tools/support/error.hpp"
#include "tools/toolchain/elf/elf_file.hpp"
#include "tools/toolchain/elf/elf_handle.hpp"
#include "tools/toolchain/image/line_table.hpp"

namespace weft::xe {
namespace {

// XMOS used this number before it was given EM_XCORE.
constexpr unsigned kEarlyMachine = 0xB49E;

void require_sound(bool condition) {
  if (!condition) support::fail("its ELF file is damaged");
}

bool lies_in_ram(uint64_t address, uint64_t size) {
  return address >= WEFT_RAM_BASE && address + size <= WEFT_RAM_BASE + WEFT_MAX_RAM_BYTES;
}

uint32_t whole_words(uint64_t bytes) { return (bytes + 3) & ~3U; }

void read_segments(Elf* elf, unsigned count, std::string_view contents, toolchain::Image& image) {
  for (unsigned index = 0; index < count; ++index) {
    GElf_Phdr segment{};
    require_sound(gelf_getphdr(elf, static_cast<int>(index), &segment) != nullptr);
    if (segment.p_type != PT_LOAD || segment.p_memsz == 0) continue;
    require_sound(segment.p_filesz <= segment.p_memsz &&
                  segment.p_offset + segment.p_filesz <= contents.size());
    if (!lies_in_ram(segment.p_paddr, segment.p_memsz)) {
      support::fail("it has {} bytes at {:#x}, outside XS1's RAM; Weft has no overlays",
                    segment.p_memsz, segment.p_paddr);
    }
    const uint32_t offset = segment.p_paddr - WEFT_RAM_BASE;
    image.memory_size = std::max(image.memory_size, whole_words(offset + segment.p_memsz));
    if (segment.p_filesz == 0) continue;
    image.bytes.resize(
        std::max<size_t>(image.bytes.size(), whole_words(offset + segment.p_filesz)));
    std::ranges::copy(contents.substr(segment.p_offset, segment.p_filesz), &image.bytes[offset]);
  }
  image.flags.resize(image.bytes.size() / 2);
}

// XC's compiler gives each function more names, which spell out its type.
bool is_worth_showing(std::string_view name) {
  return !name.empty() && !name.starts_with('.') && !name.starts_with('$') &&
         name.find(".coersed.") == std::string_view::npos;
}

uint64_t flags_of(Elf* elf, unsigned section_index) {
  GElf_Shdr section{};
  return gelf_getshdr(elf_getscn(elf, section_index), &section) != nullptr ? section.sh_flags : 0;
}

void read_symbols(Elf* elf, Elf_Scn* table, unsigned names, toolchain::Image& image) {
  Elf_Data* entries = elf_getdata(table, nullptr);
  GElf_Sym symbol{};
  for (int index = 1; gelf_getsym(entries, index, &symbol) != nullptr; ++index) {
    const char* name = elf_strptr(elf, names, symbol.st_name);
    require_sound(name != nullptr);
    const uint64_t flags = flags_of(elf, symbol.st_shndx);
    if (!is_worth_showing(name) || (flags & SHF_ALLOC) == 0) continue;
    // XMOS's generated code, `main` included, does not mark its functions.
    const bool is_global = GELF_ST_BIND(symbol.st_info) != STB_LOCAL;
    const bool is_function = is_global && (flags & SHF_EXECINSTR) != 0;
    image.symbols.push_back({name, static_cast<uint32_t>(symbol.st_value),
                             static_cast<uint32_t>(symbol.st_size),
                             is_function ? toolchain::SymbolKind::Function
                                         : toolchain::symbol_kind(GELF_ST_TYPE(symbol.st_info)),
                             is_global});
  }
  toolchain::sort_symbols(image.symbols);
}

void read_sections(Elf* elf, std::string_view contents, toolchain::Image& image) {
  size_t section_names = 0;
  require_sound(elf_getshdrstrndx(elf, &section_names) == 0);
  for (Elf_Scn* each = elf_nextscn(elf, nullptr); each != nullptr; each = elf_nextscn(elf, each)) {
    GElf_Shdr section{};
    require_sound(gelf_getshdr(each, &section) != nullptr);
    if (section.sh_type == SHT_SYMTAB) read_symbols(elf, each, section.sh_link, image);
    if (section.sh_type != SHT_PROGBITS || section.sh_size == 0) continue;
    require_sound(section.sh_offset + section.sh_size <= contents.size());
    if ((section.sh_flags & SHF_ALLOC) == 0) {
      const char* name = elf_strptr(elf, section_names, section.sh_name);
      require_sound(name != nullptr);
      image.information[name] = contents.substr(section.sh_offset, section.sh_size);
    } else if ((section.sh_flags & SHF_EXECINSTR) != 0) {
      const uint64_t end = section.sh_addr + section.sh_size;
      require_sound(section.sh_addr >= WEFT_RAM_BASE && end <= WEFT_RAM_BASE + image.bytes.size());
      image.code.push_back({static_cast<uint32_t>(section.sh_addr), static_cast<uint32_t>(end)});
    }
  }
  std::ranges::sort(image.code, {}, &toolchain::AddressRange::begin);
  if (!image.code.empty()) image.text_size = image.code.back().end - WEFT_RAM_BASE;
}

// In XMOS's tables a function's first line starts after its prologue, and its last runs on into
// whatever code follows. So each function's entry gets its own first line, or none.
void start_lines_at_functions(toolchain::Image& image) {
  std::set<uint32_t> entries;
  for (const toolchain::Symbol& symbol : image.symbols) {
    if (symbol.kind == toolchain::SymbolKind::Function) entries.insert(symbol.value);
  }
  std::vector<toolchain::SourceLine>& lines = image.lines;
  for (const uint32_t entry : entries) {
    auto row = std::ranges::lower_bound(lines, entry, {}, &toolchain::SourceLine::address);
    const auto first =
        std::find_if(row, lines.end(), [](const auto& line) { return line.line != 0; });
    const bool has_lines =
        first != lines.end() && image.function_at(first->address) == image.function_at(entry);
    toolchain::SourceLine start = has_lines ? *first : toolchain::SourceLine{};
    start.address = entry;
    if (row != lines.end() && row->address == entry) row = lines.erase(row);
    lines.insert(row, std::move(start));
  }
}

}  // namespace

Program read_program(std::string elf_contents) {
  const toolchain::ElfHandle elf = toolchain::open_elf(elf_contents);
  GElf_Ehdr header{};
  require_sound(gelf_getehdr(elf.get(), &header) != nullptr &&
                header.e_ident[EI_CLASS] == ELFCLASS32 && header.e_ident[EI_DATA] == ELFDATA2LSB);
  if (header.e_machine != kEarlyMachine && header.e_machine != EM_XCORE) {
    support::fail("its ELF file is for machine {:#x}, which is not XS1", header.e_machine);
  }
  Program program{.image = {}, .entry = static_cast<uint32_t>(header.e_entry)};
  read_segments(elf.get(), header.e_phnum, elf_contents, program.image);
  if (program.entry % 2 != 0 || program.entry - WEFT_RAM_BASE >= program.image.bytes.size()) {
    support::fail("its entry point {:#x} is outside its code", program.entry);
  }
  read_sections(elf.get(), elf_contents, program.image);
  // A program runs as well without source lines.
  if (auto lines = toolchain::read_line_table(elf_contents); lines && !lines->empty()) {
    program.image.lines = std::move(*lines);
    start_lines_at_functions(program.image);
  }
  return program;
}

}  // namespace weft::xe
