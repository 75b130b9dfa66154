#include "tools/toolchain/linker/software_division.hpp"

#include <weft/arch.h>

#include "tools/toolchain/linker/replacements.hpp"

namespace weft::toolchain {
namespace {

// The words of the stack, as sw/runtime/arithmetic/division_entries.S takes them.
enum DivisionSlot : uint8_t {
  kLinkSlot = 1,
  kDividendSlot,  // and then the quotient
  kDivisorSlot,   // and then the remainder
  kDividendHighSlot,
  kDivisionSlots
};

Replacement call_for(const isa::Instruction& divide, const Program& program, Location where) {
  using enum isa::Opcode;
  const auto [signed_entry, unsigned_entry, long_entry] = kDivisionEntries;
  const bool is_long = divide.opcode == Ldivu;
  const bool is_signed = divide.opcode == Divs || divide.opcode == Rems;
  const bool is_remainder = divide.opcode == Rems || divide.opcode == Remu;
  const char* short_entry = is_signed ? signed_entry : unsigned_entry;

  Replacement call{divide.size};
  const auto on_stack = [&](isa::Opcode opcode, uint8_t number, DivisionSlot slot) {
    call.append({.opcode = opcode, .a = number, .immediate = slot});
  };
  call.append({.opcode = Extsp, .immediate = kDivisionSlots});
  on_stack(Stwsp, WEFT_REG_LR, kLinkSlot);
  on_stack(Stwsp, divide.b, kDividendSlot);
  on_stack(Stwsp, divide.c, kDivisorSlot);
  if (is_long) on_stack(Stwsp, divide.e, kDividendHighSlot);
  call.append({Blrf}, program.find_global(is_long ? long_entry : short_entry), where);
  on_stack(Ldwsp, WEFT_REG_LR, kLinkSlot);
  on_stack(Ldwsp, divide.a, is_remainder ? kDivisorSlot : kDividendSlot);
  if (is_long) on_stack(Ldwsp, divide.d, kDivisorSlot);
  on_stack(Ldawsp, WEFT_REG_SP, kDivisionSlots);
  return call;
}

// A divide has no fixup, so it lies in the code between two of them.
std::map<uint32_t, Replacement> calls_in(const Section& section, const Program& program) {
  std::map<uint32_t, Replacement> calls;
  bool is_code = false;
  Location where;
  uint32_t offset = 0;
  const auto search_up_to = [&](uint32_t end) {
    while (is_code && offset < end) {
      const auto instruction = isa::decode(std::span(section.bytes).subspan(offset, end - offset));
      if (instruction && isa::row(instruction->opcode).unit == isa::Unit::Divide) {
        calls.emplace(offset, call_for(*instruction, program, where));
      }
      offset += instruction ? instruction->size : 2;
    }
  };
  for (const Fixup& fixup : section.fixups) {
    search_up_to(fixup.offset);
    offset = fixup.offset + placeholder_size(fixup.kind);
    where = fixup.where;
    if (fixup.kind == FixupKind::CodeStart) is_code = true;
    if (fixup.kind == FixupKind::DataStart) is_code = false;
  }
  search_up_to(section.bytes.size());
  return calls;
}

}  // namespace

void replace_divides(Program& program) {
  Replacements replacements;
  for (uint32_t i = 0; i < program.sections.size(); ++i) {
    auto calls = calls_in(program.sections[i], program);
    if (!calls.empty()) replacements.emplace(i, std::move(calls));
  }
  replace_instructions(program, replacements);
}

}  // namespace weft::toolchain
