#include "tools/toolchain/linker/window.hpp"

#include <weft/arch.h>

#include <algorithm>
#include <map>

#include "tools/toolchain/linker/replacements.hpp"

namespace weft::toolchain {
namespace {

class WindowRewriter {
 public:
  explicit WindowRewriter(Program& program) : program_(program) {}

  void rewrite() {
    Replacements replacements;
    const size_t sections = program_.sections.size();  // the loop adds the constants
    for (uint32_t i = 0; i < sections; ++i) {
      for (const auto& [fixup, access] : far_accesses(program_.sections[i])) {
        replacements[i][fixup.offset] = replacement_for(access, fixup, constant_for(fixup, i));
      }
    }
    replace_instructions(program_, replacements);
  }

 private:
  bool is_in_window(const Term& term) const {
    if (term.operation != Operation::Symbol) return false;
    const ObjectSymbol* symbol = &program_.symbols[term.operand];
    if (is_alias(*symbol)) symbol = &program_.symbols[symbol->value[0].operand];
    if (symbol->section != kNone) return program_.sections[symbol->section].area == Area::Window;
    return !symbol->is_defined() &&
           (symbol->name == kWindowStart || symbol->name == kWindowValuesEnd ||
            symbol->name == kWindowEnd);
  }

  bool is_far(const Fixup& fixup) const {
    return is_operand(fixup.kind) && std::ranges::count_if(fixup.value, [&](const Term& term) {
                                       return is_in_window(term);
                                     }) == 1;
  }

  std::vector<std::pair<Fixup, isa::Instruction>> far_accesses(const Section& section) const {
    std::vector<std::pair<Fixup, isa::Instruction>> accesses;
    for (const Fixup& fixup : section.fixups) {
      const auto access = is_far(fixup)
                              ? isa::decode(std::span(section.bytes).subspan(fixup.offset))
                              : std::nullopt;
      if (access && isa::pool_register(access->opcode) && access->a < isa::kGeneralRegisters &&
          isa::row(access->opcode).flow == isa::Flow::Next) {
        accesses.emplace_back(fixup, *access);
      }
    }
    return accesses;
  }

  static Replacement replacement_for(const isa::Instruction& access, const Fixup& fixup,
                                     SymbolIndex constant) {
    using enum isa::Opcode;
    Replacement code{placeholder_size(fixup.kind)};
    if (access.opcode != Stwdp) {
      const uint8_t target =
          access.opcode == Ldawcp || access.opcode == Ldwcpl ? WEFT_REG_R11 : access.a;
      code.append({.opcode = Ldwcp, .a = target}, constant, fixup.where);
      if (isa::row(access.opcode).unit == isa::Unit::Load) code.append({Ldwi, 2, target, target});
      return code;
    }
    // No register is free, so a store borrows one.
    const uint8_t borrowed = access.a == WEFT_REG_R11 ? 0 : WEFT_REG_R11;
    code.append({.opcode = Extsp, .immediate = 1});
    code.append({Stwsp, 2, borrowed});
    code.append({.opcode = Ldwcp, .a = borrowed}, constant, fixup.where);
    code.append({Stwi, 2, access.a, borrowed});
    code.append({Ldwsp, 2, borrowed});
    code.append({.opcode = Ldawsp, .a = WEFT_REG_SP, .immediate = 1});
    return code;
  }

  // A word that holds the fixup's address.
  SymbolIndex constant_for(const Fixup& fixup, uint32_t user) {
    std::vector<std::pair<Operation, int64_t>> key;
    for (const Term& term : fixup.value) key.emplace_back(term.operation, term.operand);
    const auto [known, is_new] = constants_.try_emplace(key, program_.symbols.size());
    if (is_new) {
      program_.symbols.push_back(
          {.name = ".Lwindow", .section = static_cast<uint32_t>(program_.sections.size())});
      program_.sections.push_back({".cp.rodata.cst4",
                                   Area::Constants,
                                   true,
                                   4,
                                   {0, 0, 0, 0},
                                   {{FixupKind::Data4, 0, fixup.value, fixup.where}}});
      program_.origins.push_back(program_.origins[user]);
    }
    return known->second;
  }

  Program& program_;
  std::map<std::vector<std::pair<Operation, int64_t>>, SymbolIndex> constants_;
};

}  // namespace

bool holds_only_zeros(const Section& section) {
  return std::ranges::all_of(section.bytes, [](uint8_t byte) { return byte == 0; }) &&
         std::ranges::none_of(section.fixups,
                              [](const Fixup& fixup) { return is_data(fixup.kind); });
}

void rewrite_window_accesses(Program& program) { WindowRewriter(program).rewrite(); }

}  // namespace weft::toolchain
