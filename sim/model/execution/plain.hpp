// The instructions that involve only a thread's own 16 registers and memory.
#pragma once

#include <bit>
#include <climits>

#include "sim/model/bits.hpp"
#include "sim/model/execution/memory.hpp"
#include "sim/model/floating_point.hpp"

namespace weft::model {

// A Context gives `r`, `next`, and the effects set, load, store, jump, grow_stack, divides, trap
// and other. Each returns whether the instruction can go on, and all that can fail come before any
// that changes something.
template <class Context>
class Plain {
 public:
  Plain(Context& context, const Decoded& instruction) : x(context), i(instruction) {}

  [[gnu::always_inline]] bool execute() const {
    using enum isa::Opcode;
    // clang-format off
    switch (i.opcode) {
      case Add:     return result(b() + c());
      case Addi:    return result(b() + u());
      case Sub:     return result(b() - c());
      case Subi:    return result(b() - u());
      case Neg:     return result(0 - b());
      case Eq:      return result(b() == c());
      case Eqi:     return result(b() == u());
      case Lss:     return result(as_signed(b()) < as_signed(c()));
      case Lsu:     return result(b() < c());
      case And:     return result(b() & c());
      case Or:      return result(b() | c());
      case Xor:     return result(b() ^ c());
      case Not:     return result(~b());
      case Andnot:  return result(a() & ~b());
      case Shl:     return result(shift_left(b(), c()));
      case Shli:    return result(shift_left(b(), u()));
      case Shr:     return result(shift_right(b(), c()));
      case Shri:    return result(shift_right(b(), u()));
      case Ashr:    return result(shift_right_signed(b(), c()));
      case Ashri:   return result(shift_right_signed(b(), u()));
      case Mkmsk:   return result(low_mask(b()));
      case Mkmski:  return result(low_mask(u()));
      case Sext:    return result(sign_extend(a(), b()));
      case Sexti:   return result(sign_extend(a(), u()));
      case Zext:    return result(zero_extend(a(), b()));
      case Zexti:   return result(zero_extend(a(), u()));
      case Bitrev:  return result(reverse_bits(b()));
      case Byterev: return result(__builtin_bswap32(b()));
      case Clz:     return result(std::countl_zero(b()));
      case Ldc:     return result(u());

      case Mul:     return result(b() * c());
      case Divs:    return signed_quotient_fits() && result(as_signed(b()) / as_signed(c()));
      case Rems:    return signed_quotient_fits() && result(as_signed(b()) % as_signed(c()));
      case Divu:    return quotient_fits(c() != 0) && result(b() / c());
      case Remu:    return quotient_fits(c() != 0) && result(b() % c());
      case Ladd:    return low_and_carry(uint64_t{b()} + c() + (e() & 1));
      case Lsub:    return low_and_carry(uint64_t{b()} - c() - (e() & 1));
      case Lmul:    return high_and_low(uint64_t{b()} * c() + e() + f());
      case Ldivu:   return quotient_fits(e() < c()) && results(pair(e(), b()) / c(), pair(e(), b()) % c());
      case Maccu:   return high_and_low(pair(a(), d()) + uint64_t{b()} * c());
      case Maccs:   return high_and_low(pair(a(), d()) + int64_t{as_signed(b())} * as_signed(c()));
      case Crc32:   return result(crc(a(), b(), c(), 32));
      case Crc8:    return results(b() >> 8, crc(d(), b(), c(), 8));

      case Fadd:    return result(fadd(b(), c()));
      case Fsub:    return result(fsub(b(), c()));
      case Fmul:    return result(fmul(b(), c()));
      case Feq:     return result(feq(b(), c()));
      case Flt:     return result(flt(b(), c()));
      case Fle:     return result(fle(b(), c()));
      case Fun:     return result(fun(b(), c()));
      case Itof:    return result(itof(b()));
      case Utof:    return result(utof(b()));
      case Ftoi:    return result(ftoi(b()));
      case Ftou:    return result(ftou(b()));

      case Ldw:     return load(i.a, b() + 4 * c(), 4);
      case Ldwi:    return load(i.a, b() + 4 * u(), 4);
      case Ld16s:   return load(i.a, b() + 2 * c(), 2);
      case Ld8u:    return load(i.a, b() + c(), 1);
      case Ldwdp:   return load(i.a, dp() + 4 * u(), 4);
      case Ldwsp:   return load(i.a, sp() + 4 * u(), 4);
      case Ldwcp:   return load(i.a, cp() + 4 * u(), 4);
      case Ldwcpl:  return load(WEFT_REG_R11, cp() + 4 * u(), 4);
      case Stw:     return x.store(b() + 4 * c(), 4, a());
      case Stwi:    return x.store(b() + 4 * u(), 4, a());
      case St16:    return x.store(b() + 2 * c(), 2, a());
      case St8:     return x.store(b() + c(), 1, a());
      case Stwdp:   return x.store(dp() + 4 * u(), 4, a());
      case Stwsp:   return x.store(sp() + 4 * u(), 4, a());
      case Ldawf:   return result(b() + 4 * c());
      case Ldawb:   return result(b() - 4 * c());
      case Ldawfi:  return result(b() + 4 * u());
      case Ldawbi:  return result(b() - 4 * u());
      case Lda16f:  return result(b() + 2 * c());
      case Lda16b:  return result(b() - 2 * c());
      case Ldawdp:  return result(dp() + 4 * u());
      case Ldawsp:  return result(sp() + 4 * u());
      case Ldawcp:  return x.set(WEFT_REG_R11, cp() + 4 * u());
      case Ldapf:   return x.set(WEFT_REG_R11, forward());
      case Ldapb:   return x.set(WEFT_REG_R11, backward());
      case Setcp:   return x.set(WEFT_REG_CP, a());
      case Setdp:   return x.set(WEFT_REG_DP, a());
      case Setsp:   return x.set(WEFT_REG_SP, a());
      case Extdp:   return x.set(WEFT_REG_DP, dp() - 4 * u());
      case Extsp:   return x.grow_stack(sp() - 4 * u()) && x.set(WEFT_REG_SP, sp() - 4 * u());

      case Brft:    return a() == 0 || x.jump(forward());
      case Brbt:    return a() == 0 || x.jump(backward());
      case Brff:    return a() != 0 || x.jump(forward());
      case Brbf:    return a() != 0 || x.jump(backward());
      case Brfu:    return x.jump(forward());
      case Brbu:    return x.jump(backward());
      case Bru:     return x.jump(x.next + 2 * a());
      case Bau:     return x.jump(a());
      case Blrf:    return call(forward());
      case Blrb:    return call(backward());
      case Bla:     return call(a());
      case Blacp:   return call_through(cp() + 4 * u());
      case Blat:    return call_through(x.r[WEFT_REG_R11] + 4 * u());
      case Entsp:   return u() == 0 || (x.grow_stack(sp() - 4 * u()) && x.store(sp(), 4, lr()) && x.set(WEFT_REG_SP, sp() - 4 * u()));
      case Retsp:   return u() == 0 ? x.jump(lr()) : return_through(sp() + 4 * u());

      case Ecallt:  return a() == 0 || x.trap(WEFT_ET_ECALL, 0);
      case Ecallf:  return a() != 0 || x.trap(WEFT_ET_ECALL, 0);
      default:      return x.other(i);
    }
    // clang-format on
  }

 private:
  uint32_t a() const { return x.r[i.a]; }
  uint32_t b() const { return x.r[i.b]; }
  uint32_t c() const { return x.r[i.c()]; }
  uint32_t d() const { return x.r[i.d()]; }
  uint32_t e() const { return x.r[i.e()]; }
  uint32_t f() const { return x.r[i.f()]; }
  uint32_t u() const { return i.immediate; }
  uint32_t cp() const { return x.r[WEFT_REG_CP]; }
  uint32_t dp() const { return x.r[WEFT_REG_DP]; }
  uint32_t sp() const { return x.r[WEFT_REG_SP]; }
  uint32_t lr() const { return x.r[WEFT_REG_LR]; }
  uint32_t forward() const { return x.next + 2 * u(); }
  uint32_t backward() const { return x.next - 2 * u(); }
  static int32_t as_signed(uint32_t value) { return static_cast<int32_t>(value); }
  static uint64_t pair(uint32_t high, uint32_t low) { return uint64_t{high} << 32 | low; }

  [[gnu::always_inline]] bool result(uint32_t value) const { return x.set(i.a, value); }

  [[gnu::always_inline]] bool results(uint32_t for_a, uint32_t for_d) const {
    return x.set(i.a, for_a) && x.set(i.d(), for_d);
  }

  [[gnu::always_inline]] bool high_and_low(uint64_t value) const {
    return results(value >> 32, value);
  }

  [[gnu::always_inline]] bool low_and_carry(uint64_t value) const {
    return results(value, value >> 32 & 1);
  }

  [[gnu::always_inline]] bool quotient_fits(bool fits) const {
    return x.divides() && (fits || x.trap(WEFT_ET_ARITHMETIC, 0));
  }

  [[gnu::always_inline]] bool signed_quotient_fits() const {
    return quotient_fits(c() != 0 && (as_signed(b()) != INT_MIN || as_signed(c()) != -1));
  }

  [[gnu::always_inline]] bool load(unsigned number, uint32_t address, unsigned size) const {
    uint32_t value = 0;
    return x.load(address, size, value) &&
           x.set(number, size == 2 ? sign_extend(value, 16) : value);
  }

  [[gnu::always_inline]] bool call(uint32_t target) const {
    const uint32_t link = x.next;
    return x.jump(target) && x.set(WEFT_REG_LR, link);
  }

  [[gnu::always_inline]] bool call_through(uint32_t address) const {
    uint32_t target = 0;
    return x.load(address, 4, target) && call(target);
  }

  [[gnu::always_inline]] bool return_through(uint32_t address) const {
    uint32_t target = 0;
    return x.load(address, 4, target) && x.jump(target) && x.set(WEFT_REG_SP, address) &&
           x.set(WEFT_REG_LR, target);
  }

  Context& x;
  const Decoded& i;
};

}  // namespace weft::model
