#include "tools/toolchain/linker/liveness.hpp"

#include <map>
#include <utility>

namespace weft::toolchain {
namespace {

class Marker {
 public:
  explicit Marker(const Program& program)
      : program_(program),
        live_{std::vector<bool>(program.sections.size()),
              std::vector<bool>(program.symbols.size())},
        next_piece_(program.sections.size(), kNone) {
    std::map<Stream, uint32_t> last_piece;
    for (uint32_t i = 0; i < program.sections.size(); ++i) {
      const Section& section = program.sections[i];
      const auto [last, is_first] = last_piece.try_emplace(stream_of(i), i);
      if (!is_first) next_piece_[std::exchange(last->second, i)] = i;
      if (!section.is_unit && !section.bytes.empty()) loose_pieces_[stream_of(i)].push_back(i);
    }
  }

  Liveness run(const LinkOptions& options) {
    mark_section(program_.entry_section);
    for (const std::string& name : options.required) mark_symbol(program_.find_global(name), {});
    for (uint32_t i = 0; i < program_.sections.size(); ++i) {
      const Section& section = program_.sections[i];
      if (section.area == Area::Information || (section.bytes.empty() && !section.is_unit))
        continue;
      const Program::Input& input = program_.input_of(i);
      if (!is_standard_section(section.name) || is_function_array(section.area) ||
          (!section.is_unit && input.taken_for.empty()) ||
          (!options.drops_unused && !input.is_runtime)) {
        mark_section(i);
      }
    }
    while (!sections_.empty() || !symbols_.empty()) {
      sections_.empty() ? visit_symbol(pop(symbols_)) : visit_section(pop(sections_));
    }
    return std::move(live_);
  }

 private:
  // The pieces of one object's section.
  using Stream = std::pair<uint32_t, std::string_view>;

  Stream stream_of(uint32_t section) const {
    return {program_.origins[section], program_.sections[section].name};
  }

  template <typename Entry>
  static Entry pop(std::vector<Entry>& entries) {
    const Entry last = entries.back();
    entries.pop_back();
    return last;
  }

  void mark_section(uint32_t index) {
    if (index == kNone || live_.sections[index]) return;
    live_.sections[index] = true;
    sections_.push_back(index);
  }

  void mark_sections(std::vector<uint32_t>& indices) {
    for (const uint32_t index : std::exchange(indices, {})) mark_section(index);
  }

  void mark_symbol(SymbolIndex index, Location where) {
    if (live_.symbols[index]) return;
    live_.symbols[index] = true;
    symbols_.push_back({index, where});
  }

  void mark_uses(const Expression& expression, Location where) {
    for (const Term& term : expression) {
      if (term.names_symbol()) mark_symbol(term.operand, where);
    }
  }

  void visit_section(uint32_t index) {
    const Section& section = program_.sections[index];
    for (const Fixup& fixup : section.fixups) mark_uses(fixup.value, fixup.where);
    if (section.is_unit) return;
    // Nothing says where such a piece ends: it may run on into the next, or be a label of it.
    mark_section(next_piece_[index]);
    mark_sections(loose_pieces_[stream_of(index)]);
  }

  void visit_symbol(Liveness::Use use) {
    const ObjectSymbol& symbol = program_.symbols[use.symbol];
    if (symbol.section != kNone && program_.sections[symbol.section].area == Area::Information) {
      support::fail("{}: '{}' is in section {}, which is not loaded; give that the flags \"aw\"",
                    program_.describe(use.where), symbol.name,
                    program_.sections[symbol.section].name);
    }
    mark_section(symbol.section);
    mark_uses(symbol.value, use.where);
    if (!symbol.is_defined()) live_.undefined.push_back(use);
  }

  const Program& program_;
  Liveness live_;
  std::vector<uint32_t> next_piece_;
  std::map<Stream, std::vector<uint32_t>> loose_pieces_;
  std::vector<uint32_t> sections_;
  std::vector<Liveness::Use> symbols_;
};

}  // namespace

Liveness find_live(const Program& program, const LinkOptions& options) {
  return Marker(program).run(options);
}

}  // namespace weft::toolchain
