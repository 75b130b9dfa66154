// What an instruction costs a paced thread: the table in docs/scheduling.md.
#pragma once

#include <optional>

#include "tools/isa/isa.hpp"

namespace weft::isa {

// The fewest cycles from the issue of an instruction that neither pauses nor traps to that of the
// next. The cost is this, rounded up to a multiple of the pace. `branches` says whether a
// conditional branch is taken.
unsigned paced_cycles(const Instruction& instruction, bool branches,
                      const std::optional<Instruction>& next);

// A resource instruction that the same thread can follow soon, because it changes no thread.
bool is_transfer(Opcode opcode);

// These cost more while EEBLE is set, so that their event can come before the next instruction.
inline bool sets_an_enable(Opcode opcode) {
  using enum Opcode;
  return opcode == Eeu || opcode == Edu || opcode == Eet || opcode == Eef;
}

}  // namespace weft::isa
