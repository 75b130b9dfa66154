#include "tools/toolchain/linker/information.hpp"

#include "tools/toolchain/linker/line_program.hpp"

namespace weft::toolchain {
namespace {

constexpr const char* kLineTableName = ".debug_line";

class InformationWriter {
 public:
  InformationWriter(Image& image, const Program& program, const Liveness& live,
                    const Layout& layout)
      : image_(image), program_(program), live_(live), layout_(layout) {}

  void write() {
    std::vector<LineProgram> lines = collect_lines(program_, layout_);
    std::vector<bool> has_units(lines.size());
    std::vector<std::optional<uint32_t>> line_tables(lines.size());
    for (uint32_t i = 0; i < program_.sections.size(); ++i) {
      const Section& section = program_.sections[i];
      if (section.area != Area::Information) continue;
      const uint32_t input = program_.origins[i];
      const bool is_line_table = section.name == kLineTableName && !line_tables[input];
      offsets_[i] = append(
          section.name, section.alignment,
          is_line_table && section.bytes.empty() ? lines[input].table(section) : section.bytes);
      if (is_line_table) line_tables[input] = offsets_[i];
      if (section.name == ".debug_info") has_units[input] = true;
    }
    for (const auto& [index, offset] : offsets_) fill_in(program_.sections[index], offset);

    for (size_t input = 0; input < lines.size(); ++input) {
      if (lines[input].is_empty()) continue;
      lines[input].add_to(image_.lines);
      if (!line_tables[input]) line_tables[input] = append(kLineTableName, 1, lines[input].table());
      if (!has_units[input]) add_unit(lines[input], *line_tables[input]);
    }
    sort_lines(image_.lines);
    std::erase_if(image_.information, [](const auto& entry) { return entry.second.empty(); });
  }

 private:
  // Returns the offset of the bytes in the section.
  uint32_t append(const std::string& name, uint32_t alignment, const std::vector<uint8_t>& bytes) {
    std::string& contents = image_.information[name];
    contents.resize((contents.size() + alignment - 1) / alignment * alignment);
    contents += pack_records(bytes);
    return contents.size() - bytes.size();
  }

  // Other tools find lines only through a compilation unit, and assembly comes with none.
  void add_unit(const LineProgram& lines, uint32_t line_table) {
    const uint32_t abbreviations = append(".debug_abbrev", 1, LineProgram::unit_abbreviations());
    const uint32_t ranges = append(".debug_ranges", 1, lines.ranges());
    append(".debug_info", 1, lines.unit(abbreviations, line_table, ranges));
  }

  // What was dropped has the address 0, but for code in DWARF. That shrinks to nothing where it
  // would have been, because DWARF gives addresses as distances from a file's first function.
  Value value_of(SymbolIndex index, bool is_dwarf) const {
    const ObjectSymbol& symbol = program_.symbols[index];
    if (symbol.section == kNone) {
      return layout_.provided.contains(symbol.name) ? layout_.address_of(index) : Value{0, 1};
    }
    const Section& home = program_.sections[symbol.section];
    if (home.area == Area::Information) return {offsets_.at(symbol.section) + symbol.offset, 1};
    const bool has_place = live_.sections[symbol.section] || home.bytes.empty() ||
                           (is_dwarf && home.area == Area::Code);
    return has_place ? layout_.address_of(index) : Value{0, 1};
  }

  void fill_in(const Section& section, uint32_t offset) {
    const bool is_dwarf = section.name.starts_with(".debug");
    Evaluator evaluator(program_, [&](const Term& term) {
      return term.operation == Operation::Symbol ? value_of(term.operand, is_dwarf) : Value{};
    });
    std::string& contents = image_.information[section.name];
    for (const Fixup& fixup : section.fixups) {
      if (!is_data(fixup.kind)) continue;
      std::vector<uint8_t> bytes;
      program_.at(fixup.where,
                  [&] { append_value(bytes, evaluator.evaluate(fixup.value).number, fixup.kind); });
      contents.replace(offset + fixup.offset, bytes.size(), pack_records(bytes));
    }
  }

  Image& image_;
  const Program& program_;
  const Liveness& live_;
  const Layout& layout_;
  std::map<uint32_t, uint32_t> offsets_;  // of each piece, in the whole section
};

}  // namespace

void add_information(Image& image, const Program& program, const Liveness& live,
                     const Layout& layout) {
  InformationWriter(image, program, live, layout).write();
}

}  // namespace weft::toolchain
