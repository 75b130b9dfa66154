#include "tools/toolchain/linker/line_program.hpp"

#include <dwarf.h>

#include <algorithm>

namespace weft::toolchain {
namespace {

using Bytes = std::vector<uint8_t>;

constexpr uint8_t kAddressBytes = 4;
constexpr uint32_t kMostSourceFiles = 1 << 16;

void append_bytes(Bytes& bytes, const Bytes& more) {
  bytes.insert(bytes.end(), more.begin(), more.end());
}

void append_text(Bytes& bytes, const std::string& text) {
  bytes.insert(bytes.end(), text.c_str(), text.c_str() + text.size() + 1);
}

Bytes with_length(const Bytes& body) {
  Bytes bytes;
  append_little_endian(bytes, body.size(), 4);
  append_bytes(bytes, body);
  return bytes;
}

void append_line_operation(Bytes& bytes, uint8_t opcode, int64_t operand) {
  if (operand == 0 && opcode != DW_LNS_set_file && opcode != DW_LNS_set_column) return;
  bytes.push_back(opcode);
  append_leb(bytes, operand, opcode == DW_LNS_advance_line);
}

}  // namespace

void LineProgram::add_section(const Layout::Placement& placement) {
  const std::vector<Fixup>& fixups = program_.sections[placement.section].fixups;
  Sequence sequence{{}, static_cast<uint32_t>(placement.end)};
  for (size_t i = 0; i < fixups.size(); ++i) {
    const auto address = static_cast<uint32_t>(placement.slots[i].address);
    if (fixups[i].kind != FixupKind::Line || fixups[i].where.line == 0) continue;
    const auto detail = static_cast<uint32_t>(constant_value(fixups[i].value).value_or(0));
    if (address < sequence.end) sequence.rows.push_back({address, fixups[i].where, detail});
  }
  if (!sequence.rows.empty()) sequences_.push_back(std::move(sequence));
}

void LineProgram::add_to(std::vector<SourceLine>& lines) const {
  for (const Sequence& sequence : sequences_) {
    for (const Row& row : sequence.rows) {
      lines.push_back({row.address, program_.files[row.where.file], row.where.line});
    }
    lines.push_back({sequence.end, "", 0});
  }
}

Bytes LineProgram::encode_rows(std::vector<uint32_t>& files) const {
  Bytes bytes;
  for (const Sequence& sequence : sequences_) {
    Row last{sequence.rows[0].address, {kNone, 1}, 0};
    append_bytes(bytes, {0, 1 + kAddressBytes, DW_LNE_set_address});
    append_little_endian(bytes, last.address, kAddressBytes);
    for (const Row& row : sequence.rows) {
      if (row.where.file != last.where.file) {
        const size_t number = std::ranges::find(files, row.where.file) - files.begin();
        if (number == files.size()) files.push_back(row.where.file);
        append_line_operation(bytes, DW_LNS_set_file, number);
      }
      append_line_operation(bytes, DW_LNS_advance_pc, row.address - last.address);
      append_line_operation(bytes, DW_LNS_advance_line, int64_t{row.where.line} - last.where.line);
      append_line_operation(bytes, DW_LNS_set_column, row.detail / kColumnUnit);
      if (((row.detail ^ last.detail) & kIsNoStatement) != 0) bytes.push_back(DW_LNS_negate_stmt);
      if ((row.detail & kEndsPrologue) != 0) bytes.push_back(DW_LNS_set_prologue_end);
      if ((row.detail & kBeginsEpilogue) != 0) bytes.push_back(DW_LNS_set_epilogue_begin);
      bytes.push_back(DW_LNS_copy);
      last = row;
    }
    append_line_operation(bytes, DW_LNS_advance_pc, sequence.end - last.address);
    append_bytes(bytes, {0, 1, DW_LNE_end_sequence});
  }
  return bytes;
}

Bytes LineProgram::table(const Section& declared) const {
  std::string directory = ".";
  std::vector<uint32_t> files{kNone};
  for (const Fixup& mark : declared.fixups) {
    if (mark.kind != FixupKind::SourceFile || mark.where.line > kMostSourceFiles) continue;
    if (mark.where.line == 0) {
      if (!program_.files[mark.where.file].empty()) directory = program_.files[mark.where.file];
      continue;
    }
    files.resize(std::max<size_t>(files.size(), mark.where.line), kNone);
    files[mark.where.line - 1] = mark.where.file;
  }
  const Bytes rows = encode_rows(files);

  // One byte an address, one operation an instruction, statements by default, no use of special
  // opcodes, and the operand counts of the twelve standard ones.
  Bytes header{1, 1, 1, 0, 1, 13, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};
  // One directory, which is a path. Then the files, each a path and the number of that directory.
  append_bytes(header, {1, DW_LNCT_path, DW_FORM_string, 1});
  append_text(header, directory);
  append_bytes(header, {2, DW_LNCT_path, DW_FORM_string, DW_LNCT_directory_index, DW_FORM_udata});
  append_leb(header, files.size(), false);
  for (const uint32_t file : files) {
    append_text(header, file == kNone ? "<none>" : program_.files[file]);
    header.push_back(0);
  }
  Bytes body{5, 0, kAddressBytes, 0};  // version 5, with no segments
  append_bytes(body, with_length(header));
  append_bytes(body, rows);
  return with_length(body);
}

Bytes LineProgram::unit_abbreviations() {
  Bytes bytes{1, DW_TAG_compile_unit, DW_CHILDREN_no};
  append_bytes(bytes, {DW_AT_stmt_list, DW_FORM_sec_offset, DW_AT_ranges, DW_FORM_sec_offset});
  append_bytes(bytes, {DW_AT_low_pc, DW_FORM_addr, DW_AT_name, DW_FORM_string});
  append_bytes(bytes, {0, 0, 0});  // ends the attributes, and the list
  return bytes;
}

Bytes LineProgram::unit(uint32_t abbreviations, uint32_t line_table, uint32_t ranges) const {
  Bytes body{4, 0};  // the version
  append_little_endian(body, abbreviations, 4);
  append_bytes(body, {kAddressBytes, 1});
  for (const uint32_t word : {line_table, ranges, 0U}) append_little_endian(body, word, 4);
  append_text(body, program_.files[sequences_[0].rows[0].where.file]);
  return with_length(body);
}

Bytes LineProgram::ranges() const {
  Bytes bytes;
  for (const Sequence& sequence : sequences_) {
    append_little_endian(bytes, sequence.rows[0].address, kAddressBytes);
    append_little_endian(bytes, sequence.end, kAddressBytes);
  }
  append_little_endian(bytes, 0, 2 * kAddressBytes);
  return bytes;
}

std::vector<LineProgram> collect_lines(const Program& program, const Layout& layout) {
  std::vector<LineProgram> lines(program.inputs.size(), LineProgram(program));
  for (const Layout::Placement& placement : layout.placements()) {
    lines[program.origins[placement.section]].add_section(placement);
  }
  return lines;
}

}  // namespace weft::toolchain
