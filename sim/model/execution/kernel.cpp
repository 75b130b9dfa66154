// Instructions on the status, kernel and processor state registers.
#include "sim/model/bits.hpp"
#include "sim/model/execution/step.hpp"

namespace weft::model {
namespace {

constexpr uint32_t kControlBits =
    bit(WEFT_CTRL_PRIV_CHECK) | bit(WEFT_CTRL_REMOTE) | bit(WEFT_CTRL_FIXED_SLOTS);

uint32_t status_bits(const CoreConfig& config) {
  return (low_mask(8) & ~bit(WEFT_SR_WAITING)) | (config.burst ? bit(WEFT_SR_BURST) : 0);
}

bool assign(uint32_t& target, uint32_t value) {
  target = value;
  return true;
}

// Registers that read 0 and whose writes change no result.
bool is_inert(uint32_t id) {
  return id == WEFT_PS_XCORE_CTRL0 || id == WEFT_PS_FLAG ||
         ((id & 0xFF) == WEFT_TYPE_PS && id >= WEFT_PS_SECURITY_CONFIG &&
          id <= WEFT_PS_LAST_OSCILLATOR);
}

}  // namespace

bool Step::unprivileged() const {
  return (machine_.control & bit(WEFT_CTRL_PRIV_CHECK)) != 0 &&
         (thread_.sr & bit(WEFT_SR_INK)) == 0;
}

bool Step::privileged() { return !unprivileged() || trap(WEFT_ET_ILLEGAL_INSTRUCTION, 0); }

bool Step::load_saved(unsigned word, uint32_t& target, uint32_t mask) {
  uint32_t value = 0;
  return load(r[WEFT_REG_SP] + 4 * word, 4, value) && assign(target, value & mask);
}

bool Step::kernel(const Decoded& i) {
  using enum Opcode;
  Thread& t = thread_;
  const uint32_t u = i.immediate;
  const uint32_t sp = r[WEFT_REG_SP];
  uint32_t value = 0;
  // clang-format off
  switch (i.opcode) {
    case Getsr:   return set(WEFT_REG_R11, t.sr & u);
    case Setsr:   return ((u & bit(WEFT_SR_INK)) == 0 || privileged()) && assign(t.sr, t.sr | (u & status_bits(machine_.config)));
    case Clrsr:   return assign(t.sr, t.sr & ~u);
    case Getid:   return set(WEFT_REG_R11, t.number);
    case Getet:   return set(WEFT_REG_R11, t.et);
    case Geted:   return set(WEFT_REG_R11, t.ed);
    case Getkep:  return set(WEFT_REG_R11, t.kep);
    case Getksp:  return set(WEFT_REG_R11, t.ksp);
    case Setkep:  return privileged() && assign(t.kep, r[WEFT_REG_R11] & ~low_mask(7));
    case Kcall:   return trap(WEFT_ET_KCALL, r[i.a]);
    case Kcalli:  return trap(WEFT_ET_KCALL, u);
    case Kret:    return privileged() && jump(t.spc) && assign(t.sr, t.ssr) && assign(t.ed, t.sed);
    case Kentsp:  return store(t.ksp, 4, sp) && set(WEFT_REG_SP, t.ksp - 4 * u);
    case Krestsp: return load(sp + 4 * u, 4, value) && assign(t.ksp, sp + 4 * u) && set(WEFT_REG_SP, value);
    case Stspc:   return store(sp + 4, 4, t.spc);
    case Stssr:   return store(sp + 8, 4, t.ssr);
    case Stsed:   return store(sp + 12, 4, t.sed);
    case Stet:    return store(sp + 16, 4, t.et);
    case Ldspc:   return load_saved(1, t.spc, ~0U);
    case Ldssr:   return load_saved(2, t.ssr, status_bits(machine_.config));
    case Ldsed:   return load_saved(3, t.sed, ~0U);
    case Ldet:    return load_saved(4, t.et, low_mask(4));
    case Getps:   return get_processor_state(i.a, r[i.b]);
    case Setps:   return privileged() && set_processor_state(r[i.b], r[i.a]);
    default:      return trap(WEFT_ET_ILLEGAL_INSTRUCTION, 0);
  }
  // clang-format on
}

bool Step::get_processor_state(unsigned number, uint32_t id) {
  switch (id) {
    case WEFT_PS_RAM_BASE:
      return set(number, WEFT_RAM_BASE);
    case WEFT_PS_VECTOR_BASE:
      return set(number, machine_.resources.vector_base);
    case WEFT_PS_BOOT_CONFIG:
      return set(number, machine_.config.boot_config);
    case WEFT_PS_BOOT_STATUS:
      return set(number, machine_.boot_status);
    case WEFT_PS_CTRL:
      return set(number, machine_.control);
    case WEFT_PS_PACE:
      return set(number, can_pace() ? machine_.pace->read_pace(thread_.number) : 0);
    default:
      return is_inert(id) ? set(number, 0) : trap(WEFT_ET_ILLEGAL_PS, id);
  }
}

bool Step::set_processor_state(uint32_t id, uint32_t value) {
  switch (id) {
    case WEFT_PS_VECTOR_BASE:
      return assign(machine_.resources.vector_base, value & ~low_mask(16));
    case WEFT_PS_BOOT_STATUS:
      return assign(machine_.boot_status, value);
    case WEFT_PS_CTRL:
      return assign(machine_.control, value & kControlBits);
    case WEFT_PS_PACE:
      if (can_pace()) machine_.pace->write_pace(thread_.number, value);
      return true;
    default:
      return id == WEFT_PS_RAM_BASE || is_inert(id) || trap(WEFT_ET_ILLEGAL_PS, id);
  }
}

}  // namespace weft::model
