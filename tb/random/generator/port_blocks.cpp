#include "tb/random/generator/blocks.hpp"

namespace weft::random {

uint32_t BlockWriter::shared_port() {
  return plan_.ports.empty() ? 1 << 16 : dice.from(plan_.ports);
}

uint32_t BlockWriter::shared_clock() {
  const bool is_any = plan_.clock_blocks.empty() || dice.one_in(5);
  const unsigned number =
      is_any ? dice.below(plan_.hardware.clock_blocks + 1) : dice.from(plan_.clock_blocks);
  return number << 8 | WEFT_TYPE_CLOCK;
}

// Values that stop a port from moving data come up less often than those that undo them.
uint32_t BlockWriter::port_setc(unsigned width) {
  if (dice.one_in(3)) {
    return dice.of({WEFT_SETC_COND_NONE, WEFT_SETC_DIR_AUTO, WEFT_SETC_BUF_BUFFERS,
                    WEFT_SETC_PORT_DATAPORT, WEFT_SETC_RDY_NOREADY, WEFT_SETC_RUN_CLRBUF});
  }
  if (width == 1 && dice.one_in(4)) {
    return dice.of({WEFT_SETC_COND_TRANSITION, WEFT_SETC_INV_INVERT, WEFT_SETC_INV_NOINVERT,
                    WEFT_SETC_PORT_CLOCKPORT, WEFT_SETC_PORT_READYPORT});
  }
  return dice.of<uint32_t>({WEFT_SETC_COND_EQ, WEFT_SETC_COND_NEQ, WEFT_SETC_COND_GR,
                            WEFT_SETC_COND_LS, WEFT_SETC_DRIVE_DRIVE, WEFT_SETC_DRIVE_PULL_UP,
                            WEFT_SETC_DRIVE_PULL_DOWN, WEFT_SETC_DIR_IN, WEFT_SETC_DIR_OUT,
                            WEFT_SETC_MS_MASTER, WEFT_SETC_MS_SLAVE, WEFT_SETC_BUF_NOBUFFERS,
                            WEFT_SETC_RDY_STROBED, WEFT_SETC_RDY_HANDSHAKE, WEFT_SETC_SDELAY_SDELAY,
                            WEFT_SETC_SDELAY_NOSDELAY, WEFT_SETC_PIN_DELAY + (dice.below(7) << 3),
                            dice.below(10) << 12 | dice.below(64)});
}

void BlockWriter::configure_port() {
  const uint32_t id = shared_port();
  const unsigned width = id >> 16;
  const Register port = reserve_holding(id);
  const Register value = reserve();
  const auto apply = [&](const char* mnemonic, uint32_t operand) {
    code.load(value, operand, any());
    waiting(fmt::format("{} res[{}], {}", mnemonic, port, value));
  };
  if (dice.one_in(20)) code("setc res[{}], {}", port, WEFT_SETC_INUSE_OFF);
  if (dice.one_in(4)) code("setc res[{}], {}", port, WEFT_SETC_INUSE_ON);
  for (unsigned count = dice.between(1, 3); count > 0; --count) {
    switch (dice.below(10)) {
      case 0:
      case 1:
        code("setc res[{}], {}", port, WEFT_SETC_BUF_BUFFERS);
        apply("settw", dice.of({width, 4U, 8U, 32U, 32U, dice.below(40)}));
        break;
      case 2:
        apply("setclk", dice.one_in(12) ? shared_port() : shared_clock());
        break;
      case 3:
        apply("setrdy", shared_port());
        break;
      case 4:
        apply("setd", dice.of({0U, 1U, dice.word()}));
        break;
      case 5:
        apply("setc", port_setc(width) | (dice.one_in(20) ? 1 << 16 : 0));
        break;
      default:
        code("setc res[{}], {}", port, port_setc(width));
    }
  }
}

void BlockWriter::transfer() {
  const uint32_t id = shared_port();
  const Register port = reserve_holding(id);
  const bool output = dice.one_in(2);
  for (unsigned count = dice.between(1, 4); count > 0; --count) {
    const Register data = any();
    const unsigned bits = dice.of({1, 2, 3, 4, 8, 8, 16, 24, 32});
    switch (dice.below(12)) {
      case 0:
        code("getts {0}, res[{1}]; add {0}, {0}, 11; ldaw {0}, {0}[{2}]", data, port,
             dice.below(12));
        waiting(fmt::format("setpt res[{}], {}", port, data));
        break;
      case 1:
        code("{} {}, res[{}]", dice.of({"peek", "getts", "getd", "endin"}), data, port);
        break;
      case 2:
        code("clrpt res[{}]", port);
        break;
      case 3:
        code("ldc {}, {}", data, dice.one_in(2) ? bits : id >> 16);
        waiting(fmt::format("setpsc res[{}], {}", port, data));
        break;
      case 4:
        waiting(fmt::format("syncr res[{}]", port));
        break;
      case 5:
        waiting(output ? fmt::format("outpw res[{}], {}, {}", port, data, bits)
                       : fmt::format("inpw {}, res[{}], {}", data, port, bits));
        break;
      default: {
        const char* shifting = dice.of({"", "", "shr"});
        waiting(output ? fmt::format("out{} res[{}], {}", shifting, port, data)
                       : fmt::format("in{} {}, res[{}]", shifting, data, port));
      }
    }
    if (dice.one_in(4)) fill(2);
  }
}

// A port that has just been reset is sure to take a mode, and to move data in it.
void BlockWriter::transfer_afresh() {
  reserve_r11();
  const uint32_t id = shared_port();
  const Register port = reserve_holding(id);
  const Register data = any();
  const bool output = dice.one_in(2);
  const uint32_t special = id >> 16 == 1
                               ? dice.of({WEFT_SETC_COND_TRANSITION, WEFT_SETC_INV_INVERT,
                                          WEFT_SETC_PORT_CLOCKPORT, WEFT_SETC_PORT_READYPORT})
                               : dice.of({WEFT_SETC_COND_GR, WEFT_SETC_COND_LS});
  code("setc res[{0}], {1}; setc res[{0}], {2}", port, WEFT_SETC_INUSE_ON, WEFT_SETC_BUF_BUFFERS);
  code("ldc {0}, 5; setd res[{1}], {0}; setc res[{1}], {2}", data, port,
       dice.of<uint32_t>({special, special, WEFT_SETC_RDY_HANDSHAKE, port_setc(id >> 16)}));
  if (!output && dice.one_in(3)) {
    code("ldc {}, 50", data);
    waiting(fmt::format("setpt res[{}], {}", port, data));
    interrupt_on(port);
  }
  waiting(output ? fmt::format("out res[{}], {}", port, data)
                 : fmt::format("in {}, res[{}]", data, port));
}

void BlockWriter::configure_clock() {
  const Register clock = reserve_holding(shared_clock());
  const Register value = reserve();
  if (dice.one_in(10)) code("setc res[{}], {}", clock, WEFT_SETC_INUSE_OFF);
  if (!dice.one_in(8)) {
    waiting(fmt::format("setc res[{}], {}", clock,
                        dice.of({WEFT_SETC_INUSE_ON, WEFT_SETC_INUSE_ON, WEFT_SETC_RUN_STOPR})));
  }
  const auto apply = [&](const char* mnemonic, uint32_t operand) {
    code.load(value, operand, any());
    code("{} res[{}], {}", mnemonic, clock, value);
  };
  if (dice.one_in(2)) {
    apply("setclk",
          dice.of<uint32_t>({WEFT_CLOCK_SOURCE_REF, WEFT_CLOCK_SOURCE_CORE, shared_port()}));
  }
  if (dice.one_in(2)) apply("setd", dice.of({0U, 1U, 1U, 2U, 3U, 0x105U, dice.below(256)}));
  if (dice.one_in(3)) apply("setrdy", shared_port());
  if (dice.one_in(5)) {
    const uint32_t edge = dice.of({WEFT_SETC_RISE_DELAY, WEFT_SETC_FALL_DELAY});
    apply("setc", edge + (dice.below(dice.of({4, 512})) << 3));
  }
  code("setc res[{}], {}", clock, WEFT_SETC_RUN_STARTR);
}

}  // namespace weft::random
