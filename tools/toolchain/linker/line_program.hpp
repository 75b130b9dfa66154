// The source lines of one input's linked code, and their form in DWARF.
#pragma once

#include "tools/toolchain/linker/layout.hpp"

namespace weft::toolchain {

class LineProgram {
 public:
  explicit LineProgram(const Program& program) : program_(program) {}

  void add_section(const Layout::Placement& placement);
  bool is_empty() const { return sequences_.empty(); }
  void add_to(std::vector<SourceLine>& lines) const;

  // A unit of .debug_line. `declared` has the SourceFile marks, whose numbers .debug_info uses.
  std::vector<uint8_t> table(const Section& declared = {}) const;

  // A compilation unit that only says where the code and its lines are. The arguments are offsets
  // into .debug_abbrev, .debug_line and .debug_ranges.
  std::vector<uint8_t> unit(uint32_t abbreviations, uint32_t line_table, uint32_t ranges) const;
  static std::vector<uint8_t> unit_abbreviations();
  std::vector<uint8_t> ranges() const;

 private:
  struct Row {
    uint32_t address;
    Location where;
    uint32_t detail;  // a LineDetail
  };

  struct Sequence {
    std::vector<Row> rows;
    uint32_t end;
  };

  // Adds to `files` those that the rows name and it lacks.
  std::vector<uint8_t> encode_rows(std::vector<uint32_t>& files) const;

  const Program& program_;
  std::vector<Sequence> sequences_;
};

// One for each input.
std::vector<LineProgram> collect_lines(const Program& program, const Layout& layout);

}  // namespace weft::toolchain
