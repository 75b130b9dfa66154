#include "tools/toolchain/image/line_table.hpp"

#include "tools/toolchain/elf/elf_handle.hpp"

namespace weft::toolchain {
namespace {

// What libdw puts before the names that the compiler was given: the directory in which it ran.
std::string compiler_directory(Dwarf_Files* files) {
  const char* const* directories = nullptr;
  size_t count = 0;
  const bool has_one =
      dwarf_getsrcdirs(files, &directories, &count) == 0 && count != 0 && directories[0] != nullptr;
  return has_one ? std::string(directories[0]) + '/' : "";
}

std::optional<SourceLine> read_row(Dwarf_Line* row, std::string_view directory) {
  Dwarf_Addr address = 0;
  int number = 0;
  bool is_end = false;
  const char* path = dwarf_linesrc(row, nullptr, nullptr);
  if (path == nullptr || dwarf_lineaddr(row, &address) != 0 || dwarf_lineno(row, &number) != 0 ||
      dwarf_lineendsequence(row, &is_end) != 0) {
    return std::nullopt;
  }
  if (is_end || number == 0) return SourceLine{static_cast<uint32_t>(address), "", 0};
  if (std::string_view(path).starts_with(directory)) path += directory.size();
  return SourceLine{static_cast<uint32_t>(address), path, static_cast<unsigned>(number)};
}

}  // namespace

std::optional<std::vector<SourceLine>> read_line_table(std::string elf_contents) {
  const ElfHandle elf = open_elf(elf_contents);
  const DwarfHandle dwarf = open_dwarf(elf);
  std::vector<SourceLine> lines;
  Dwarf_CU* unit = nullptr;
  for (Dwarf_Off offset = 0;;) {
    Dwarf_Files* files = nullptr;
    Dwarf_Lines* rows = nullptr;
    size_t count = 0;
    const int result =
        dwarf_next_lines(dwarf.get(), offset, &offset, &unit, &files, nullptr, &rows, &count);
    if (result < 0) return std::nullopt;
    if (result > 0) break;
    const std::string directory = compiler_directory(files);
    for (size_t i = 0; i < count; ++i) {
      const auto line = read_row(dwarf_onesrcline(rows, i), directory);
      if (!line) return std::nullopt;
      lines.push_back(*line);
    }
  }
  sort_lines(lines);
  return lines;
}

}  // namespace weft::toolchain
