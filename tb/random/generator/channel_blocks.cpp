#include "tb/random/generator/blocks.hpp"

namespace weft::random {

uint32_t BlockWriter::shared_chanend() {
  const unsigned count = std::max(plan_.shared_chanends, 1U);
  if (plan_.sinks != 0 && !dice.one_in(16)) {
    return worker_.own_chanend % count << 8 | WEFT_TYPE_CHANEND;
  }
  const unsigned after_busiest = dice.below(dice.of({2U, count}));
  return (plan_.busiest_chanend + after_busiest) % count << 8 | WEFT_TYPE_CHANEND;
}

uint32_t BlockWriter::receiving_chanend() {
  return plan_.sinks != 0 ? dice.below(plan_.sinks) << 8 | WEFT_TYPE_CHANEND : shared_chanend();
}

// Mostly an end of this core. Never the host, a server or a control port: they would obey.
void BlockWriter::set_destination(const Register& end) {
  reserve_r11();
  const uint32_t core_change =
      plan_.exactly_timed ? 0 : dice.of({0U, 0U, 0U, 0U, 1U, 1U, 1U << dice.below(16)});
  const uint32_t target = dice.one_in(10)
                              ? dice.of({31, 40, WEFT_CHANNEL_NULL}) << 8 | WEFT_TYPE_CHANEND
                              : receiving_chanend();
  const Register id = reserve_holding(core_change << 16 | target);
  code("ldap r11, own_core_id; ldw r11, r11[0]; xor {0}, {0}, r11; setd res[{1}], {0}", id, end);
}

void BlockWriter::send() {
  const Register end = reserve_holding(shared_chanend());
  if (dice.one_in(3)) set_destination(end);
  for (unsigned count = dice.below(4); count > 0; --count) {
    const Register data = any();
    if (dice.one_in(5)) {
      if (dice.one_in(2)) code("ldc {}, {}", data, dice.of({0, 3, 0x80, 0xBF, 0xC0, 0xDF, 0xE0}));
      waiting(fmt::format("outct res[{}], {}", end, data));
    } else {
      waiting(fmt::format("{} res[{}], {}", dice.of({"out", "outt"}), end, data));
    }
    if (dice.one_in(4)) fill(2);
  }
  if (dice.one_in(8)) return;
  const uint32_t closer =
      dice.of({WEFT_CT_END, WEFT_CT_END, WEFT_CT_PAUSE, WEFT_CT_PAUSE, WEFT_CT_EOP, WEFT_CT_EOD});
  waiting(fmt::format("outct res[{}], {}", end,
                      isa::immediate_fits(isa::Opcode::Outcti, closer) ? std::to_string(closer)
                                                                       : reserve_holding(closer)));
}

void BlockWriter::await_room() {
  reserve_r11();
  const Register end = reserve_holding(shared_chanend());
  code("clre; ldap r11, on_event; setv res[{0}], r11; setc res[{0}], {1}", end,
       WEFT_SETC_IE_MODE_EVENT);
  code("eeu res[{0}]; setc res[{0}], {1}", end, WEFT_SETC_COND_OUTRDY);
  waiting("waiteu");
}

void BlockWriter::receive() {
  const Register end = reserve_holding(shared_chanend());
  const Register data = any();
  switch (dice.below(4)) {
    case 0:
      waiting(fmt::format("{} {}, res[{}]", dice.of({"in", "int", "inct"}), data, end));
      break;
    case 1:
      if (dice.one_in(2)) code("ldc {}, {}", data, dice.of({1, 0x90, 0x101}));
      waiting(fmt::format("chkct res[{}], {}", end, dice.one_in(2) ? data : "1"));
      break;
    default: {
      // Takes whatever is there, and gives up when a test is skipped.
      const bool words = dice.one_in(2);
      const Register count = reserve_holding(dice.between(1, 6));
      const Register test = reserve();
      code("@again: ldc {}, 11", test);
      waiting(fmt::format("{} {}, res[{}]", words ? "testwct" : "testct", test, end));
      code("eq {0}, {1}, 11; bt {0}, @end; eq {0}, {1}, 1; bt {0}, @control", data, test);
      if (words) {
        code("bt {}, @token", test);
        waiting(fmt::format("in {}, res[{}]", data, end));
        code("bu @next; @token:");
      }
      waiting(fmt::format("int {}, res[{}]", data, end));
      code("bu @next; @control:");
      waiting(fmt::format("inct {}, res[{}]", data, end));
      code("@next: sub {0}, {0}, 1; bt {0}, @again; @end:", count);
    }
  }
  fill(1);
}

void BlockWriter::configure_chanend() {
  const Register end = reserve_holding(shared_chanend());
  const Register data = any();
  switch (dice.below(5)) {
    case 0:
      code("{} {}, res[{}]", dice.of({"getd", "getn", "testlcl"}), data, end);
      break;
    case 1:
      if (!dice.one_in(3)) code("ldc {}, 4", data);
      code("setn res[{}], {}", end, data);
      break;
    case 2:
      waiting(fmt::format("freer res[{}]", end));
      fill(3);
      code("getr {}, {}", end, WEFT_TYPE_CHANEND);
      set_destination(end);
      break;
    default:
      code("setc res[{}], {}", end,
           dice.of({WEFT_SETC_COND_NONE, WEFT_SETC_COND_OUTRDY, WEFT_SETC_TOK_STRICT,
                    WEFT_SETC_TOK_RAW}));
  }
}

// A request whose reply comes up from the fabric to a shared end, or interrupts a wait for it. It
// is sent from an end of the block's own and no part of it is skipped, so it cannot turn into a
// write.
void BlockWriter::ask_server() {
  reserve_r11();
  const bool memory = dice.one_in(2);
  const Register end = reserve();
  const Register word = reserve();
  const Register core_id = reserve();
  code("clrsr {}; getr {}, {}", 1 << WEFT_SR_EEBLE, end, WEFT_TYPE_CHANEND);
  code("shr r11, {0}, 8; zext r11, 8; ldc {1}, {2}; lsu r11, r11, {1}; bt r11, @end", end, word,
       plan_.shared_chanends);
  code("ldap r11, own_core_id; ldw {}, r11[0]", core_id);
  code("ldc {0}, {1}; or {0}, {0}, {2}; setd res[{3}], {0}", word,
       memory ? WEFT_CHANNEL_MEMORY << 8 | WEFT_TYPE_CHANEND
              : WEFT_CT_SSCTRL << 8 | WEFT_TYPE_CONFIG,
       core_id, end);
  code("ldc {0}, {1}; outct res[{2}], {0}", word, memory ? WEFT_CT_READ4 : WEFT_CT_READID, end);
  if (memory) code("out res[{}], r11", end);
  code("shr {0}, {1}, 24; outt res[{2}], {0}; shr {0}, {1}, 16; outt res[{2}], {0}", word, core_id,
       end);
  if (dice.one_in(2)) {
    code("ldc {0}, {1}; outt res[{2}], {0}", word, receiving_chanend() >> 8, end);
    code("outct res[{}], {}", end, WEFT_CT_END);
  } else {
    interrupt_on(end);
    code("shr {0}, {1}, 8; outt res[{1}], {0}; outct res[{1}], {2}", word, end, WEFT_CT_END);
    waiting(fmt::format("inct {}, res[{}]", word, end));
    waiting(fmt::format("in {}, res[{}]", word, end));
    waiting(fmt::format("chkct res[{}], {}", end, WEFT_CT_END));
  }
  code("freer res[{}]; @end:", end);
}

}  // namespace weft::random
