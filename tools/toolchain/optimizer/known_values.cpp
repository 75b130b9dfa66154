#include <algorithm>
#include <array>

#include "tools/toolchain/optimizer/flow.hpp"
#include "tools/toolchain/optimizer/steps.hpp"

namespace weft::toolchain {
namespace {

using isa::Opcode;

// A register holds what an instruction would give now.
struct Holding {
  unsigned holder;
  AsmInstruction value;  // with 0 for its destination

  bool operator==(const Holding&) const = default;
};

AsmInstruction without_destination(AsmInstruction instruction) {
  instruction.a = 0;
  return instruction;
}

// The one register that it writes, if its old value does not matter.
std::optional<unsigned> sole_result(const AsmOp& op) {
  if (op.is_barrier() || !std::has_single_bit(op.writes()) || op.instruction.updates('a'))
    return {};
  return std::countr_zero(op.writes());
}

std::optional<AsmInstruction> load_of_stored_word(AsmInstruction store) {
  if (store.opcode == Opcode::Stwsp) {
    store.opcode = Opcode::Ldwsp;
  } else if (store.opcode == Opcode::Stwdp) {
    store.opcode = Opcode::Ldwdp;
  } else if (store.opcode == Opcode::Stwi) {
    store.opcode = Opcode::Ldwi;
  } else if (store.opcode == Opcode::Stw) {
    store.opcode = Opcode::Ldw;
  } else {
    return {};
  }
  return without_destination(store);
}

class KnownValues {
 public:
  KnownValues() { widths_.fill({}); }

  // How many low bits are enough for a value, if it is zero-extended and if it is sign-extended.
  struct Width {
    unsigned as_unsigned = 32;
    unsigned as_signed = 32;

    bool operator==(const Width&) const = default;
  };

  Width width(unsigned number) const { return widths_[number]; }

  std::optional<uint32_t> constant(unsigned number) const {
    for (const Holding& holding : holdings_) {
      if (holding.holder == number && holding.value.constant()) return holding.value.constant();
    }
    return {};
  }

  // What made the register's value, if that was an instruction of this kind.
  const AsmInstruction* maker(unsigned number, Opcode opcode, uint32_t immediate) const {
    for (const auto& [holder, value] : holdings_) {
      if (holder == number && value.opcode == opcode && value.immediate == immediate) return &value;
    }
    return nullptr;
  }

  RegisterSet holders(const AsmInstruction& instruction) const {
    const AsmInstruction wanted = without_destination(instruction);
    RegisterSet set = 0;
    for (const auto& [holder, value] : holdings_) set |= value == wanted ? register_bit(holder) : 0;
    return set;
  }

  void step(const AsmOp& op) {
    const AsmInstruction& instruction = op.instruction;
    const RegisterSet written = op.writes();
    const bool is_barrier = op.is_barrier();
    const auto result = sole_result(op);
    const bool is_store = !is_barrier && instruction.is_store();

    std::vector<Holding> added;
    if (result) added.push_back({*result, without_destination(instruction)});
    if (result && instruction.is_move()) {
      for (const auto& [holder, value] : holdings_) {
        if (holder == instruction.b && !value.is_move()) added.push_back({*result, value});
      }
    }
    if (const auto load = is_store ? load_of_stored_word(instruction) : std::nullopt) {
      added.push_back({instruction.a, *load});
    }
    const auto is_outdated = [&](const Holding& holding) {
      return (isa::registers_read(holding.value) & written) != 0;
    };
    // Besides calls and fences, that is whatever the optimiser does not understand.
    const bool may_store_anywhere = is_barrier && !op.ends_block();
    std::erase_if(holdings_, [&](const Holding& holding) {
      const AsmInstruction& value = holding.value;
      if (has_register(written, holding.holder) || is_outdated(holding)) return true;
      if (!value.is_load() || value.pool_value) return false;
      return is_store ? may_overlap(value, instruction) : may_store_anywhere;
    });
    std::erase_if(added, is_outdated);
    for (const Holding& holding : added) {
      if (std::ranges::count(holdings_, holding) == 0) holdings_.push_back(holding);
    }
    if (holdings_.size() > kMaxHoldings) {
      holdings_.erase(holdings_.begin(), holdings_.end() - kMaxHoldings);
    }

    const Width width = is_barrier ? Width{} : width_of_result(instruction);
    for (unsigned number = 0; number < isa::kGeneralRegisters; ++number) {
      if (has_register(written, number)) widths_[number] = width;
    }
  }

  bool join(const KnownValues& other) {
    bool changed = std::erase_if(holdings_, [&](const Holding& holding) {
                     return std::ranges::count(other.holdings_, holding) == 0;
                   }) != 0;
    for (size_t i = 0; i < widths_.size(); ++i) {
      const Width wider = widest(widths_[i], other.widths_[i]);
      changed |= std::exchange(widths_[i], wider) != wider;
    }
    return changed;
  }

 private:
  static constexpr ptrdiff_t kMaxHoldings = 32;

  static Width of_unsigned(unsigned bits) { return {std::min(bits, 32U), std::min(bits + 1, 32U)}; }
  static Width widest(Width x, Width y) {
    return {std::max(x.as_unsigned, y.as_unsigned), std::max(x.as_signed, y.as_signed)};
  }

  Width width_of_result(const AsmInstruction& instruction) const {
    if (const auto value = instruction.constant()) return of_unsigned(std::bit_width(*value));
    const Width a = widths_[instruction.a], b = widths_[instruction.b], c = widths_[instruction.c];
    const uint32_t bits = instruction.immediate;
    switch (instruction.opcode) {
      case Opcode::Addi:
        return instruction.is_move() ? b : Width{};
      case Opcode::Eq:
      case Opcode::Eqi:
      case Opcode::Lss:
      case Opcode::Lsu:
      case Opcode::Feq:
      case Opcode::Flt:
      case Opcode::Fle:
      case Opcode::Fun:
        return of_unsigned(1);
      case Opcode::Ld8u:
        return of_unsigned(8);
      case Opcode::Ld16s:
        return {32, 16};
      case Opcode::Zexti:
        return of_unsigned(std::min(a.as_unsigned, bits));
      case Opcode::Sexti:
        return {32, bits};
      case Opcode::And:
        return of_unsigned(std::min(b.as_unsigned, c.as_unsigned));
      case Opcode::Or:
      case Opcode::Xor:
        return widest(b, c);
      case Opcode::Shri:
        return of_unsigned(b.as_unsigned - std::min(b.as_unsigned, bits));
      default:
        return {};
    }
  }

  std::vector<Holding> holdings_;  // the oldest first
  std::array<Width, isa::kGeneralRegisters> widths_;
};

void read_from_originals(AsmOp& op, const KnownValues& known) {
  const RegisterSet sources = op.reads() & ~op.pinned();
  for (unsigned number = 0; number < isa::kGeneralRegisters; ++number) {
    if (!has_register(sources, number)) continue;
    if (const auto* move = known.maker(number, Opcode::Addi, 0)) {
      op.instruction.replace_source(number, move->b);
    }
  }
}

// The form with a number in place of register c.
void use_immediate(AsmInstruction& instruction, const KnownValues& known) {
  constexpr std::array<std::pair<Opcode, Opcode>, 8> kForms{{{Opcode::Add, Opcode::Addi},
                                                             {Opcode::Sub, Opcode::Subi},
                                                             {Opcode::Eq, Opcode::Eqi},
                                                             {Opcode::Shl, Opcode::Shli},
                                                             {Opcode::Shr, Opcode::Shri},
                                                             {Opcode::Ldw, Opcode::Ldwi},
                                                             {Opcode::Stw, Opcode::Stwi},
                                                             {Opcode::Ldawf, Opcode::Ldawfi}}};
  const auto* form =
      std::ranges::find(kForms, instruction.opcode, &std::pair<Opcode, Opcode>::first);
  if (form == kForms.end()) return;
  const auto try_with = [&](Opcode opcode, unsigned source, std::optional<uint32_t> number) {
    if (!number || !isa::immediate_fits(opcode, *number)) return false;
    instruction = AsmInstruction::with_number(opcode, instruction.a, source, *number);
    return true;
  };
  if (try_with(form->second, instruction.b, known.constant(instruction.c))) return;
  if (instruction.opcode == Opcode::Add || instruction.opcode == Opcode::Eq) {
    try_with(form->second, instruction.c, known.constant(instruction.b));
  }
}

// `eq t, x, 0` and `bt t` are `bf x`.
void branch_on_operand(AsmInstruction& branch, const KnownValues& known) {
  if (const auto* is_zero = known.maker(branch.a, Opcode::Eqi, 0)) {
    branch.a = is_zero->b;
    branch.opcode = branch.opcode == Opcode::Brft ? Opcode::Brff : Opcode::Brft;
  }
}

// Returns whether the operation still has anything to do.
bool simplify(AsmOp& op, const KnownValues& known) {
  if (op.kind != AsmOp::Kind::Instruction) return true;
  AsmInstruction& instruction = op.instruction;
  read_from_originals(op, known);
  if (op.flow() == isa::Flow::Branch) branch_on_operand(instruction, known);
  if (op.is_barrier()) return true;
  use_immediate(instruction, known);
  op.has_zero_index = known.constant(instruction.c) == 0;
  if (instruction.opcode == Opcode::Zexti) {
    return known.width(instruction.a).as_unsigned > instruction.immediate;
  }
  if (instruction.opcode == Opcode::Sexti) {
    return known.width(instruction.a).as_signed > instruction.immediate;
  }
  const auto result = sole_result(op);
  if (!result) return true;
  const RegisterSet holders = known.holders(instruction);
  if (has_register(holders, *result)) return false;
  if (holders != 0 && !instruction.is_move()) {
    instruction = AsmInstruction::move(*result, std::countr_zero(holders));
  }
  return !instruction.is_move() || instruction.a != instruction.b;
}

}  // namespace

// No register's value changes at any point, so what was known beforehand stays true throughout.
void reuse_values(AsmFunction& function) {
  auto starts = solve_forward(function, KnownValues{});
  for (size_t i = 0; i < starts.size(); ++i) {
    std::optional<KnownValues>& known = starts[i];
    if (!known) continue;
    std::vector<AsmOp> kept;
    for (AsmOp& op : function.blocks[i].ops) {
      if (!simplify(op, *known)) continue;
      known->step(op);
      kept.push_back(std::move(op));
    }
    function.blocks[i].ops = std::move(kept);
  }
}

}  // namespace weft::toolchain
