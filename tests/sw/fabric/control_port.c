// Every message and register of the control ports, on the far node of a pair.
// run: --system pair-5w
// status: 0
#include "fabric.h"

static void registers(chanend_t c) {
  ASK(c, "READC R 0000 END", "ACK 00000000 END");
  ASK(c, "READC R 0001 END", "ACK 00090104 END");
  ASK(c, "WRITEC R 0001 00000000 END", "NACK END");
  ASK(c, "READC R 0005 END", "ACK 00000001 END");
  ASK(c, "WRITEC R 0007 89abcdef END", "ACK END");
  ASK(c, "READC R 0007 END", "ACK 89abcdef END");
  ASK(c, "READC R 0006 END", "ACK 00000000 END");
  ASK(c, "WRITEC R 0008 01230003 END", "ACK END");
  ASK(c, "READC R 0008 END", "ACK 00000003 END");
  ASK(c, "WRITEC R 0008 00000000 END", "ACK END");
  ASK(c, "READC R 000c END", "ACK fffffff1 END");
  ASK(c, "READC R 000d END", "ACK 1fffffff END");
  ASK(c, "WRITEC R 0004 fffffffe END", "ACK END");
  ASK(c, "READC R 0004 END", "ACK 00000000 END");

  // Each register of a link keeps only its own fields.
  ASK(c, "WRITEC R 0023 ffffffff END", "ACK END");
  ASK(c, "READC R 0023 END", "ACK 00001f30 END");
  ASK(c, "WRITEC R 0043 ffffffff END", "ACK END");
  ASK(c, "READC R 0043 END", "ACK 00000030 END");
  ASK(c, "WRITEC R 0083 7fffffff END", "ACK END");
  ASK(c, "READC R 0083 END", "ACK 703fffff END");
  ASK(c, "WRITEC R 00a3 ffffffff END", "ACK END");
  ASK(c, "READC R 00a3 END", "ACK 8000ffff END");
  ASK(c, "READC R 0080 END", "ACK c6000800 END");

  // A parallel link has credit whenever it is enabled.
  ASK(c, "WRITEC R 0088 80000000 END", "ACK END");
  ASK(c, "READC R 0088 END", "ACK 86000000 END");
  ASK(c, "WRITEC R 0088 00000000 END", "ACK END");
  ASK(c, "READC R 0088 END", "ACK 00000000 END");

  static const char* const missing[] = {"0002", "0009", "0029", "0044", "0089", "00a9", "0105"};
  for (unsigned i = 0; i < sizeof missing / sizeof missing[0]; i++) {
    say(c, "READC R"), say(c, missing[i]), ASK(c, "END", "NACK END");
    say(c, "WRITEC R"), say(c, missing[i]), ASK(c, "00000000 END", "NACK END");
  }
}

static void malformed_requests(chanend_t c) {
  say(c,
      "END  CALL R END  00 R END  READID END  READID R 00 END  READC R 00 END  READC R ACK 05 END");
  say(c, "WRITEC R 0008 00000001 EOP  WRITEC R 0008 00000002 PAUSE  WRITEC R 0008 0000000003 END");
  say(c, "WRITEC 0000ff 0006 00000004 END");
  // The first reply is to this, and only the write that wanted none has acted.
  ASK(c, "READC R 0008 END", "ACK 00000000 END");
  ASK(c, "READC R 0006 END", "ACK 00000004 END");
}

static void new_identifier(chanend_t c) {
  write_register(0, WEFT_SWITCH_DIR0, 0xFFFFF1F1);
  write_register(1, WEFT_SWITCH_DIR0, 0xFFFFF1F1);
  ASK(c, "WRITEID R 00000005 END", "ACK END");
  chanend_set_dest(c, 0x0005C20C);
  ASK(c, "READID R END", "ACK 00000005 END");
  ASK(c, "WRITEID R 00000001 END", "ACK END");
}

int main(void) {
  weft_barrier();
  if (weft_core_index() != 0) return 0;

  const chanend_t system = open_to(control_port(1, WEFT_CT_SSCTRL));
  registers(system);
  malformed_requests(system);
  ASK(system, "READID R END", "ACK 00000001 END");
  ASK(system, "READTY R END", "ACK 00000000 END");
  ASK(system, "QSTATUS R 0005 END", "NACK END");

  const chanend_t processor = open_to(control_port(1, WEFT_CT_PSCTRL));
  ASK(processor, "READTY R END", "ACK 00000001 END");
  ASK(processor, "READC R 0000 END", "ACK 00010000 END");
  ASK(processor, "READC R 0005 END", "NACK END");
  ASK(processor, "WRITEC R 0000 00000000 END", "NACK END");
  ASK(processor, "QSTATUS R 0020 END", "NACK END");
  ASK(processor, "QSTATUS R 0043 END", "ACK 00000030 00 00 END");

  new_identifier(system);
  return 0;
}
