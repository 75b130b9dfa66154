#include "tools/toolchain/linker/window.hpp"

#include <weft/arch.h>

#include <algorithm>
#include <map>

namespace weft::toolchain {
namespace {

class WindowRewriter {
 public:
  explicit WindowRewriter(Program& program) : program_(program) {}

  void rewrite() {
    const size_t sections = program_.sections.size();  // the loop adds the constants
    for (uint32_t i = 0; i < sections; ++i) {
      if (std::ranges::any_of(program_.sections[i].fixups,
                              [&](const Fixup& fixup) { return is_far(fixup); })) {
        rewrite_section(i);
      }
    }
    for (ObjectSymbol& symbol : program_.symbols) {
      const auto after = growth_.lower_bound({symbol.section, symbol.offset});
      if (after == growth_.begin() || std::prev(after)->first.first != symbol.section) continue;
      symbol.offset += std::prev(after)->second;
    }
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

  void rewrite_section(uint32_t index) {
    const Section old = program_.sections[index];
    Section section{old.name, old.area, old.is_unit, old.alignment};
    uint32_t copied = 0;
    for (Fixup fixup : old.fixups) {
      const auto access =
          is_far(fixup) ? isa::decode(std::span(old.bytes).subspan(fixup.offset)) : std::nullopt;
      if (!access || !isa::pool_register(access->opcode) || access->a >= isa::kGeneralRegisters ||
          isa::row(access->opcode).flow != isa::Flow::Next) {
        fixup.offset += section.bytes.size() - copied;
        section.fixups.push_back(std::move(fixup));
        continue;
      }
      section.bytes.insert(section.bytes.end(), &old.bytes[copied], &old.bytes[fixup.offset]);
      append_access(section, *access, fixup, constant_for(fixup, index));
      copied = fixup.offset + placeholder_size(fixup.kind);
      growth_[{index, fixup.offset}] = section.bytes.size() - copied;
    }
    section.bytes.insert(section.bytes.end(), old.bytes.begin() + copied, old.bytes.end());
    program_.sections[index] = std::move(section);
  }

  static void append_access(Section& section, const isa::Instruction& access, const Fixup& fixup,
                            SymbolIndex constant) {
    using enum isa::Opcode;
    const auto append = [&](const isa::Instruction& next) {
      append_instruction(section.bytes, next);
    };
    const auto load_address = [&](uint8_t target) {
      section.fixups.push_back({FixupKind::RelaxedOperand,
                                static_cast<uint32_t>(section.bytes.size()),
                                {{Operation::Symbol, constant}},
                                fixup.where});
      append({Ldwcp, 4, target});
    };
    if (access.opcode != Stwdp) {
      const uint8_t target =
          access.opcode == Ldawcp || access.opcode == Ldwcpl ? WEFT_REG_R11 : access.a;
      load_address(target);
      if (isa::row(access.opcode).unit == isa::Unit::Load) append({Ldwi, 2, target, target});
      return;
    }
    // No register is free, so a store borrows one.
    const uint8_t borrowed = access.a == WEFT_REG_R11 ? 0 : WEFT_REG_R11;
    append({.opcode = Extsp, .immediate = 1});
    append({Stwsp, 2, borrowed});
    load_address(borrowed);
    append({Stwi, 2, access.a, borrowed});
    append({Ldwsp, 2, borrowed});
    append({.opcode = Ldawsp, .a = WEFT_REG_SP, .immediate = 1});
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
  // By section and offset of a replaced instruction: how far what follows it has moved.
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> growth_;
};

}  // namespace

bool holds_only_zeros(const Section& section) {
  return std::ranges::all_of(section.bytes, [](uint8_t byte) { return byte == 0; }) &&
         std::ranges::none_of(section.fixups,
                              [](const Fixup& fixup) { return is_data(fixup.kind); });
}

void rewrite_window_accesses(Program& program) { WindowRewriter(program).rewrite(); }

}  // namespace weft::toolchain
