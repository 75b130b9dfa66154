#include "tools/toolchain/optimizer/flow.hpp"
#include "tools/toolchain/optimizer/steps.hpp"

namespace weft::toolchain {
namespace {

// An instruction, and the one before it whose result only it reads.
class OpPair {
 public:
  // `live` is what is live after the second.
  OpPair(std::vector<AsmOp>& ops, size_t first, size_t second, RegisterSet live, RegisterSet usable)
      : ops_(ops), first_(first), second_(second), live_(live), usable_(usable) {}

  // Returns whether the first has become needless.
  bool combine() {
    using isa::Opcode;
    AsmInstruction& maker = ops_[first_].instruction;
    AsmInstruction& user = ops_[second_].instruction;
    if (user.is_move() && can_wait()) {
      const unsigned destination = user.a;
      user = maker;
      user.a = destination;
      ops_[second_].has_zero_index = ops_[first_].has_zero_index;
      return true;
    }
    if (maker.opcode == Opcode::Xor && ops_[second_].flow() == isa::Flow::Branch) {
      maker.opcode = Opcode::Sub;  // which is shorter
      ops_[first_].keeps_result = false;
    }
    if (user.opcode == Opcode::Ld16s || user.opcode == Opcode::St16)
      index_by_halfwords(maker, user);
    if (user.opcode != Opcode::Add || user.b == user.c) return false;
    const unsigned addend = user.b == maker.a ? user.c : user.b;
    if (maker.pool_value && isa::immediate_fits(Opcode::Ldc, -*maker.pool_value)) {
      user = AsmInstruction::of(Opcode::Sub, user.a, addend, maker.a);
      maker = AsmInstruction::with_number(Opcode::Ldc, maker.a, 0, -*maker.pool_value);
      ops_[first_].keeps_result = false;
      return false;
    }
    return maker.opcode == Opcode::Mul && user.a == addend && can_wait() && accumulate(maker, user);
  }

 private:
  // Whether the first would give the same result in the place of the second.
  bool can_wait() const {
    const AsmOp& maker = ops_[first_];
    for (size_t i = first_ + 1; i < second_; ++i) {
      const AsmInstruction& between = ops_[i].instruction;
      if ((ops_[i].writes() & maker.reads()) != 0) return false;
      if (maker.instruction.is_load() && (between.is_store() || between.is_load())) return false;
    }
    return true;
  }

  // `add t, p, 6; ld16s x, t[zero]` becomes `ldc t, 3; ld16s x, p[t]`, which needs no zero and has
  // a constant that a loop can keep.
  void index_by_halfwords(AsmInstruction& address, AsmInstruction& access) {
    using isa::Opcode;
    const bool by_bytes = address.opcode == Opcode::Addi && address.immediate % 2 == 0;
    if (!ops_[second_].has_zero_index || (!by_bytes && address.opcode != Opcode::Ldawfi)) return;
    const unsigned index = address.a;
    if (access.b != index || (access.is_store() && access.a == index) || !can_wait()) return;
    if (address.b == index && !take_spare_register(address)) return;
    access.b = address.b;
    access.c = address.a;
    address = AsmInstruction::with_number(Opcode::Ldc, address.a, 0,
                                          by_bytes ? address.immediate / 2 : address.immediate * 2);
    ops_[first_].keeps_result = ops_[second_].has_zero_index = false;
  }

  // Makes the first write a register that is free from there to the second.
  bool take_spare_register(AsmInstruction& first) const {
    RegisterSet taken = (live_ & ~ops_[second_].writes()) | ops_[second_].reads();
    for (size_t i = first_; i < second_; ++i) taken |= ops_[i].reads() | ops_[i].writes();
    const RegisterSet spare = usable_ & ~taken;
    if (spare != 0) first.a = std::bit_width(spare) - 1;
    return spare != 0;
  }

  // `maccu` adds a product to two registers. A factor that is no longer needed takes the high word.
  bool accumulate(const AsmInstruction& product, AsmInstruction& sum) const {
    for (const unsigned factor : {product.b, product.c}) {
      if (has_register(live_, factor) || factor == sum.a) continue;
      const unsigned total = sum.a;
      sum = AsmInstruction::of(isa::Opcode::Maccu, factor, product.b, product.c);
      sum.d = total;
      return true;
    }
    return false;
  }

  std::vector<AsmOp>& ops_;
  size_t first_;
  size_t second_;
  RegisterSet live_;
  RegisterSet usable_;
};

// The instruction that wrote `number` for the one at `user` alone, with no barrier in between.
std::optional<size_t> sole_maker(const std::vector<AsmOp>& ops, size_t user, unsigned number) {
  constexpr size_t kReach = 16;
  for (size_t i = user; i-- > 0 && user - i < kReach && !ops[i].is_barrier();) {
    if (has_register(ops[i].writes(), number)) {
      return ops[i].instruction.has_plain_result() ? std::optional(i) : std::nullopt;
    }
    if (has_register(ops[i].reads(), number)) break;
  }
  return {};
}

}  // namespace

void combine_pairs(AsmFunction& function) {
  std::vector<LiveRegisters> ends = solve_backward<LiveRegisters>(function);
  for (size_t block = 0; block < ends.size(); ++block) {
    std::vector<AsmOp>& ops = function.blocks[block].ops;
    LiveRegisters& live = ends[block];
    for (size_t user = ops.size(); user-- > 0; live.step_back(ops[user])) {
      if (ops[user].is_barrier() && ops[user].flow() != isa::Flow::Branch) continue;
      const RegisterSet last_read = ops[user].reads() & (~live.set | ops[user].writes());
      for (unsigned number = 0; number < isa::kGeneralRegisters; ++number) {
        if (!has_register(last_read, number)) continue;
        const auto maker = sole_maker(ops, user, number);
        if (!maker || !OpPair(ops, *maker, user, live.set, function.usable).combine()) continue;
        ops.erase(ops.begin() + *maker);
        --user;
        break;
      }
    }
  }
}

}  // namespace weft::toolchain
