#include "tools/toolchain/linker/replacements.hpp"

#include <utility>

namespace weft::toolchain {
namespace {

// By the offset of a replaced instruction: how far what follows it has moved.
using Growth = std::map<uint32_t, uint32_t>;

uint32_t moved_offset(const Growth& growth, uint32_t offset) {
  const auto after = growth.lower_bound(offset);
  return after == growth.begin() ? offset : offset + std::prev(after)->second;
}

Growth replace_in_section(Section& section, const std::map<uint32_t, Replacement>& replacements) {
  const std::vector<uint8_t> old_bytes = std::exchange(section.bytes, {});
  std::vector<Fixup> old_fixups = std::exchange(section.fixups, {});
  auto old_fixup = old_fixups.begin();
  uint32_t copied = 0;
  // A mark at `end` stays ahead of the new code. The old instruction's own fixup is dropped.
  const auto copy_up_to = [&](uint32_t end) {
    for (; old_fixup != old_fixups.end() && old_fixup->offset <= end; ++old_fixup) {
      if (old_fixup->offset == end && is_operand(old_fixup->kind)) continue;
      section.fixups.push_back(*old_fixup);
      section.fixups.back().offset += section.bytes.size() - copied;
    }
    section.bytes.insert(section.bytes.end(), old_bytes.begin() + copied, old_bytes.begin() + end);
  };

  Growth growth;
  for (const auto& [offset, replacement] : replacements) {
    copy_up_to(offset);
    for (const Fixup& fixup : replacement.fixups) {
      section.fixups.push_back(fixup);
      section.fixups.back().offset += section.bytes.size();
    }
    section.bytes.insert(section.bytes.end(), replacement.bytes.begin(), replacement.bytes.end());
    copied = offset + replacement.old_size;
    growth[offset] = section.bytes.size() - copied;
  }
  copy_up_to(old_bytes.size());
  return growth;
}

}  // namespace

void Replacement::append(isa::Instruction instruction, SymbolIndex operand, Location where) {
  fixups.push_back({FixupKind::RelaxedOperand,
                    static_cast<uint32_t>(bytes.size()),
                    {{Operation::Symbol, operand}},
                    where});
  instruction.size = placeholder_size(FixupKind::RelaxedOperand);
  append(instruction);
}

void replace_instructions(Program& program, const Replacements& replacements) {
  std::map<uint32_t, Growth> growths;
  for (const auto& [section, in_section] : replacements) {
    growths[section] = replace_in_section(program.sections[section], in_section);
  }
  for (ObjectSymbol& symbol : program.symbols) {
    const auto growth = growths.find(symbol.section);
    if (growth != growths.end()) symbol.offset = moved_offset(growth->second, symbol.offset);
  }
}

}  // namespace weft::toolchain
