#include <array>

#include "tb/random/generator/blocks.hpp"

namespace weft::random {

void BlockWriter::arithmetic() {
  for (unsigned count = dice.below(3); count > 0; --count) {
    const Register target = any();
    code("ldw {}, cp[{}]", target, dice.below(kConstantWords));
  }
  if (plan_.hardware.fpu && dice.one_in(2)) chain_floats();
  operate(false);
  fill(10, dice.one_in(2));
}

// Operations one behind another, on numbers that stay finite and so show a wrong operand.
void BlockWriter::chain_floats() {
  for (unsigned count = dice.between(1, 3); count > 0; --count) {
    const Register target = any();
    const Register source = any();
    code("{} {}, {}", dice.of({"itof", "utof"}), target, source);
    fill(1, true);
  }
  for (unsigned count = dice.between(2, 8); count > 0; --count) {
    const std::array operands{any(), any(), any()};
    code("{} {}, {}, {}", dice.of({"fadd", "fadd", "fsub", "fsub", "fmul", "flt"}), operands[0],
         operands[1], operands[2]);
    if (dice.one_in(3)) fill(5);
  }
}

void BlockWriter::memory() {
  const Register base = reserve();
  const Register index = reserve();
  code("ldaw {}, {}[0]", base, dice.of({"sp", "dp"}));
  if (dice.one_in(4)) {
    // The base comes from a load, by way of a word that no other thread uses.
    reserve_r11();
    code(
        "ldap r11, @word; stw {0}, r11[0]; ldw {0}, r11[0]; bu @on; .align 4; @word: .long 0; @on:",
        base);
  }
  if (dice.one_in(10)) code("add {0}, {0}, {1}", base, dice.between(1, 3));
  for (unsigned count = dice.between(1, 4); count > 0; --count) {
    const Register data = any();
    if (dice.one_in(3)) {
      const char* mnemonic = dice.of({"ldw", "stw"});
      code("{} {}, {}[{}]", mnemonic, data, base, dice.below(dice.of({2, 12})));
    } else {
      const Register source = any();
      code("mov {0}, {1}; zext {0}, {2}", index, source, dice.between(1, 4));
      code("{} {}, {}[{}]", dice.of({"ldw", "ld16s", "ld8u", "stw", "st16", "st8"}), data, base,
           index);
    }
    fill(1);
  }
}

// An address or identifier goes unchanged through a slow unit, and is used soon after.
void BlockWriter::forward() {
  const bool is_resource = dice.one_in(3);
  const Register value = reserve_holding(shared_timer());
  const Register zero = reserve_holding(0);
  const Register one = reserve_holding(1);
  const Register result = reserve();
  if (!is_resource) code("ldaw {}, dp[0]", value);
  const unsigned unit = dice.below(plan_.hardware.fpu ? 4 : 3);
  if (unit == 3) {
    code("utof {0}, {1}; ftou {0}, {0}", result, value);
  } else if (unit == 2 && plan_.hardware.crc) {
    code("crc32 {}, {}, {}", result, value, zero);
  } else if (unit == 1) {
    code("mul {}, {}, {}", result, value, one);
  } else {
    code("shl {}, {}, {}", result, value, zero);
  }
  for (unsigned count = dice.below(5); count > 0; --count) code("ldc {}, {}", any(), count);
  const Register data = any();
  if (is_resource) return code("getd {}, res[{}]", data, result);
  code("{} {}, {}[1]", dice.of({"ldw", "stw"}), data, result);
}

void BlockWriter::branch() {
  fill(2);
  const Register condition = any();
  if (dice.one_in(2)) code("zext {}, 1", condition);
  code("{} {}, @else", dice.of({"bt", "bf"}), condition);
  fill(3);
  if (dice.one_in(2)) code("bu @end");
  if (dice.one_in(30)) code("bu @end; .space 128");
  code("@else:");
  fill(2);
  code("@end:");
}

void BlockWriter::loop() {
  const Register count = reserve_holding(dice.between(1, 6));
  code("@again:");
  if (dice.one_in(3)) {
    branch();
  } else {
    fill(4);
  }
  code("sub {0}, {0}, 1", count);
  fill(1);
  if (dice.one_in(2)) {
    code("bt {}, @again", count);
  } else {
    code("eq {0}, {1}, 0; bf {0}, @again", any(), count);
  }
}

void BlockWriter::call() {
  reserve_r11();
  // The frame is the block's own, since other threads store all over the shared data.
  const Register saved_sp = reserve();
  const Register saved_cp = reserve();
  const unsigned frame = dice.below(3);
  const auto function = [&] {
    code("@function: entsp {}", frame);
    for (unsigned count = dice.below(4); count > 0; --count) operate(false);
    if (frame != 0 && dice.one_in(2)) code("ldc lr, {}", dice.below(64));
    code("retsp {}", frame);
  };
  const bool backward = dice.one_in(2);
  code("bu @start; .align 4; @frame: .long 0; @pointer: .long @function");
  if (backward) function();
  code("@start: ldaw {}, sp[0]; ldap r11, @frame; set sp, r11", saved_sp);
  for (unsigned count = dice.between(1, 2); count > 0; --count) {
    switch (dice.below(6)) {
      case 0:
        code("ldap r11, @function; bla r11");
        break;
      case 1:
        code("ldap r11, @frame; blat 1");
        break;
      case 2:
        code("ldaw r11, cp[0]; mov {0}, r11; ldap r11, @frame; set cp, r11; bla cp[1]; set cp, {0}",
             saved_cp);
        break;
      default:
        code("bl @function");
    }
    fill(1, true);
  }
  if (!backward) {
    code("bu @end");
    function();
  }
  code("@end: set sp, {}", saved_sp);
}

void BlockWriter::jump_table() {
  const Register index = any();
  code("zext {0}, 2; bru {0}; .jmptable @0, @1, @2, @3", index);
  for (unsigned entry = 0; entry < 4; ++entry) {
    code("@{}:", entry);
    fill(2);
  }
}

// The patched halfword is by turns a branch and something else, which a predictor must survive.
void BlockWriter::patch_code() {
  reserve_r11();
  const Register halfword = reserve();
  const Register zero = reserve_holding(0);
  const isa::Instruction branch_over{.opcode = isa::Opcode::Brfu, .immediate = 1};
  const isa::Instruction constant{.opcode = isa::Opcode::Ldc,
                                  .a = static_cast<uint8_t>(any_number()),
                                  .immediate = dice.below(64)};
  const Register count = reserve_holding(dice.between(1, 4));
  code("@again: ldc {}, {}", halfword, isa::encode(constant));
  code("shr r11, {0}, 1; bt r11, @chosen; ldc {1}, {2}; @chosen:", count, halfword,
       isa::encode(branch_over));
  code("ldap r11, @patched; st16 {}, r11[{}]", halfword, zero);
  if (dice.one_in(2)) code("ldap r11, @landing");
  code("{} r11; @landing:", dice.of({"bau", "bla"}));
  fill(2, true);
  code("@patched: ldc {}, 0", any());
  code("not {0}, {0}; sub {1}, {1}, 1; bt {1}, @again", any(), count);
}

// It is written as data, since `weft run` refuses a program that has an instruction of a missing
// unit.
void BlockWriter::illegal_encoding() {
  uint32_t halfwords = 0;
  do {
    halfwords = dice.word() | (dice.one_in(2) ? 0xF000 : 0);
  } while (isa::decode(halfwords, halfwords >> 16));
  if (Dice own(halfwords);
      isa::is_long(halfwords) && !plan_.missing_opcodes.empty() && own.one_in(2)) {
    halfwords = isa::encode({own.from(plan_.missing_opcodes), 4});
  }
  // Which registers an illegal instruction waits for is not defined.
  if (plan_.exactly_timed) code("nop");
  code(".short {}", halfwords & 0xFFFF);
  if (isa::is_long(halfwords)) code(".short {}", halfwords >> 16);
}

void BlockWriter::fault() {
  reserve_r11();
  const uint32_t ram_end = WEFT_RAM_BASE + WEFT_MAX_RAM_BYTES;
  const Register bad =
      reserve_holding(dice.of<uint32_t>({0, 1, WEFT_RAM_BASE - 0x100, ram_end, ram_end + 2,
                                         0x7FFF0000, 0x40010000 + 4 * dice.below(64)}));
  const Register data = any();
  fill(1);
  switch (dice.below(10)) {
    case 0:
      code("{} {}", dice.of({"bau", "bla"}), bad);
      break;
    case 1:
      code("{} {}, {}[1]", dice.of({"ldw", "stw"}), data, bad);
      break;
    case 2:
      code("ldaw r11, sp[0]; set sp, {}; {}; set sp, r11", bad,
           dice.of({"entsp 1", "retsp 1", "stw spc, sp[1]", "ldw ssr, sp[2]", "krestsp 1"}));
      break;
    case 3:
      code("{} {}", dice.of({"ecallt", "ecallf", "kcall"}), data);
      break;
    case 4:
      code("kcall {}", dice.below(dice.of({64, 0x10000})));
      break;
    case 5:
      illegal_encoding();
      break;
    case 6:
      code.add(dice.of({"dcall", "dret", "dentsp", "drestsp", "dgetreg r1"}));
      break;
    case 7:
      code("ldc lr, {}; retsp 0", dice.below(0x10000));
      break;
    case 8:
      code("{} {}, -65535", dice.of({"bt", "bf"}), data);
      break;
    default:
      code.load("r11", WEFT_RAM_BASE + plan_.hardware.ram_bytes.front() - 2, data);
      // Cores that differ in size would land in each other's code.
      if (plan_.hardware.cores() == 1) code("bau r11");
  }
  fill(2);
}

void BlockWriter::status() {
  reserve_r11();
  constexpr uint32_t kHarmless = 1 << WEFT_SR_INENB | 1 << WEFT_SR_INK | 1 << WEFT_SR_SINK |
                                 1 << WEFT_SR_WAITING | 1 << WEFT_SR_FAST | 0xEF00;
  const uint32_t burst = worker_.thread_class == Worker::Class::Changing ? 1 << WEFT_SR_BURST : 0;
  const Register data = any();
  fill(1);
  switch (dice.below(8)) {
    case 0:
    case 1: {
      const char* mnemonic = dice.of({"setsr", "clrsr"});
      code("{} {}", mnemonic, dice.word() & (kHarmless | burst) & dice.of({0x103F, 0xFFFF}));
      break;
    }
    case 2:
      code("getsr r11, {}; mov {}, r11", dice.below(0x10000), data);
      break;
    case 3:
      code("get r11, {}; mov {}, r11", dice.of({"id", "et", "ed", "kep", "ksp"}), data);
      break;
    case 4:
      for (unsigned count = 0; count < 3; ++count) {
        const char* mnemonic = dice.of({"ldw", "stw"});
        code("{} {}", mnemonic, dice.of({"spc, sp[1]", "ssr, sp[2]", "sed, sp[3]", "et, sp[4]"}));
      }
      break;
    case 5: {
      const Register id = reserve_holding(dice.of<uint32_t>(
          {WEFT_PS_RAM_BASE, WEFT_PS_BOOT_STATUS, WEFT_PS_BOOT_CONFIG, WEFT_PS_FLAG,
           dice.between(2, 12) << 8 | WEFT_TYPE_PS, 0x10000 | WEFT_PS_BOOT_STATUS}));
      if (dice.one_in(2)) code("ldap r11, @flagged; zext {0}, 1; add {0}, {0}, r11", data);
      code("set ps[{0}], {1}; @flagged: get {1}, ps[{0}]", id, data);
      break;
    }
    case 6:
      code("ldc r11, {}; get {}, ps[r11]", dice.of({WEFT_PS_VECTOR_BASE, WEFT_PS_CTRL}), data);
      code("get r11, kep; set kep, r11; ldaw r11, cp[{}]", dice.below(100));
      code("LDWCPL_u10 r11, cp[{}]", dice.below(kConstantWords));
      break;
    default: {
      const unsigned words = dice.between(1, 70);
      code("extsp {0}; extdp {0}", words);
      fill(3);
      code("ldaw sp, sp[{0}]; ldaw dp, dp[{0}]", words);
    }
  }
  fill(2);
}

// It asks for another pace or for none, and now and then expects the wrong claims.
void BlockWriter::change_pace() {
  if (worker_.pace_request == 0 || plan_.exactly_timed) return;
  const Register id = reserve_holding(WEFT_PS_PACE);
  const Register request =
      reserve_holding((dice.one_in(4) ? 0 : choose_pace(dice)) << WEFT_PACE_REQUEST);
  const Register claims = any();
  if (!dice.one_in(8)) code("get {}, ps[{}]", claims, id);
  code("zext {0}, 8; or {0}, {0}, {1}; set ps[{2}], {0}", claims, request, id);
  fill(3);
}

void BlockWriter::wishbone() {
  const Register base =
      reserve_holding(WEFT_WISHBONE_BASE + 4 * dice.below(dice.of({4, 4, 1024, 1024, 1 << 29})));
  const Register index = reserve_holding(dice.below(4));
  for (unsigned count = dice.between(1, 3); count > 0; --count) {
    const Register data = any();
    code("{} {}, {}[{}]", dice.of({"ldw", "ld16s", "ld8u", "stw", "st16", "st8"}), data, base,
         index);
    fill(2);
  }
}

}  // namespace weft::random
