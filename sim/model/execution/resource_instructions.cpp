// Which operand of a resource instruction is which.
#include "sim/model/bits.hpp"
#include "sim/model/execution/step.hpp"

namespace weft::model {

bool Step::ask(Opcode op, uint32_t id, uint32_t data, uint32_t bit_count) {
  machine_.used_resource = true;
  const Response response =
      machine_.resources.execute({op, thread_.number, id, data, bit_count, unprivileged()});
  if (response.fault != Fault::None) {
    return trap(response.fault == Fault::LinkError ? WEFT_ET_LINK_ERROR : WEFT_ET_ILLEGAL_RESOURCE,
                id);
  }
  if (response.again) {
    machine_.resources.keep_place(thread_.number, waited_at_);
    return false;
  }
  if (response.paused) record_.kind = RetireKind::Paused;
  answer_ = response.result;
  return !response.paused;
}

bool Step::set_in_other(unsigned thread, unsigned number, uint32_t value) {
  if ((machine_.resources.hints.busy_threads & bit(thread)) == 0) return set(thread, number, value);
  machine_.refused_target = thread;
  return false;
}

bool Step::wait_for_event() {
  thread_.sr |= bit(WEFT_SR_EEBLE);
  machine_.resources.wait_for_event(thread_.number);
  record_.kind = RetireKind::Paused;
  return false;
}

bool Step::resource(const Decoded& i) {
  using enum Opcode;
  const Opcode op = i.opcode;
  const uint32_t a = r[i.a];
  const uint32_t b = r[i.b];
  const uint32_t u = i.immediate;
  const uint32_t self = thread_.number << 8 | WEFT_TYPE_THREAD;
  // clang-format off
  switch (op) {
    case Getr:    return ask(op, u) && set(i.a, answer_);
    case Tinitdp: return ask(op, b) && set(answer_, WEFT_REG_DP, a);
    case Tinitsp: return ask(op, b) && set(answer_, WEFT_REG_SP, a);
    case Tinitcp: return ask(op, b) && set(answer_, WEFT_REG_CP, a);
    case Tinitlr: return ask(op, b) && set(answer_, WEFT_REG_LR, a);
    case Tsetr:   return ask(op, r[i.c()]) && set_in_other(answer_, i.a, b);
    case Tsetmr:  return ask(op, self) && set_in_other(answer_, i.a, b);
    case Ssync: case Freet:
      return ask(op, self);
    case Freer: case Tstart: case Msync: case Mjoin: case Clrpt: case Syncr:
      return ask(op, a);

    case Setv: case Setev:
      return ask(op, a, r[WEFT_REG_R11]);
    case Eeu:     return ask(Eet, a, 1);
    case Edu:     return ask(Eet, a, 0);
    case Eef:     return ask(Eet, b, a == 0);
    case Waiteu:  return wait_for_event();
    case Waitet:  return a == 0 || wait_for_event();
    case Waitef:  return a != 0 || wait_for_event();
    case Clre:
      machine_.used_resource = true;
      thread_.sr &= ~(bit(WEFT_SR_EEBLE) | bit(WEFT_SR_INENB));
      machine_.resources.disable_events(thread_.number);
      return true;

    case Setci:   return ask(Setc, a, u);
    case Outcti:  return ask(Outct, a, u);
    case Chkcti:  return ask(Chkct, a, u);
    case Setc: case Outct: case Chkct:
      return ask(op, a, b);

    // The rest name the resource in field b, and read or write field a.
    default:
      return ask(op, b, a, u) && (isa::row(op).writes.empty() || set(i.a, answer_));
  }
  // clang-format on
}

}  // namespace weft::model
