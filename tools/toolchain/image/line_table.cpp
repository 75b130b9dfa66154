#include "tools/toolchain/image/line_table.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <unordered_map>

#include "tools/toolchain/elf/elf_file.hpp"
#include "tools/toolchain/elf/elf_handle.hpp"

namespace weft::toolchain {
namespace {

std::string word_of(size_t value) { return pack_records<uint32_t>({static_cast<uint32_t>(value)}); }

// Signed LEB128, which for a positive value is valid unsigned LEB128 too.
void append_operation(std::string& program, char opcode, int64_t operand) {
  program += opcode;
  for (; operand < -64 || operand > 63; operand >>= 7) program += static_cast<char>(operand | 0x80);
  program += static_cast<char>(operand & 0x7F);
}

}  // namespace

std::string encode_line_table(const std::vector<SourceLine>& lines) {
  // One byte an address, statements by default, no use of special opcodes, the operand counts of
  // the twelve standard ones, and no directories.
  std::string header{1, 1, 1, 0, 1, 13, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, 0};
  std::string program = std::string{0, 5, DW_LNE_set_address} + word_of(lines.front().address);
  std::unordered_map<std::string, size_t> files;
  SourceLine state{lines.front().address, "", 1};
  for (const SourceLine& line : lines) {
    if (line.line != 0 && line.file != state.file) {
      const auto [file, is_new] = files.try_emplace(line.file, files.size() + 1);
      if (is_new) header += line.file + std::string(4, '\0');  // no directory, time or size
      append_operation(program, DW_LNS_set_file, file->second);
      state.file = line.file;
    }
    append_operation(program, DW_LNS_advance_pc, line.address - state.address);
    append_operation(program, DW_LNS_advance_line, int64_t{line.line} - state.line);
    state.address = line.address;
    state.line = line.line;
    if (&line != &lines.back()) program += static_cast<char>(DW_LNS_copy);
  }
  header += '\0';
  program += {0, 1, DW_LNE_end_sequence};
  const std::string version{4, 0};
  const std::string unit = version + word_of(header.size()) + header + program;
  return word_of(unit.size()) + unit;
}

std::optional<std::vector<SourceLine>> read_line_table(std::string elf_contents) {
  const ElfHandle elf = open_elf(elf_contents);
  const std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf{
      dwarf_begin_elf(elf.get(), DWARF_C_READ, nullptr), dwarf_end};
  Dwarf_Off next = 0;
  Dwarf_CU* unit = nullptr;
  Dwarf_Lines* rows = nullptr;
  size_t count = 0;
  if (dwarf_next_lines(dwarf.get(), 0, &next, &unit, nullptr, nullptr, &rows, &count) != 0) {
    return std::nullopt;
  }
  std::vector<SourceLine> lines;
  for (size_t i = 0; i < count; ++i) {
    Dwarf_Line* row = dwarf_onesrcline(rows, i);
    Dwarf_Addr address = 0;
    int number = 0;
    const char* file = dwarf_linesrc(row, nullptr, nullptr);
    if (file == nullptr || dwarf_lineaddr(row, &address) != 0 || dwarf_lineno(row, &number) != 0) {
      return std::nullopt;
    }
    lines.push_back(
        {static_cast<uint32_t>(address), number == 0 ? "" : file, static_cast<unsigned>(number)});
  }
  return lines;
}

}  // namespace weft::toolchain
