// Every request to the memory server of another core, and of the caller's own.
// run: --system pair-5w
// status: 0
#include "fabric.h"

static unsigned words[8];

// Sends the command, the address and the return address, and then the rest.
static void request(chanend_t c, const char* command, unsigned address, const char* rest) {
  say(c, command);
  chanend_out_word(c, address);
  say(c, "R");
  say(c, rest);
}
#define SERVE(command, address, rest, reply) (request(c, command, address, rest), EXPECT(c, reply))

static void exercise(chanend_t c) {
  const unsigned at = ((unsigned)words + 7) & ~7u;
  SERVE("WRITE8", at, "0123456789abcdef END", "ACK END");
  SERVE("READN", at, "00000008 END", "ACK efcdab8967452301 END");
  SERVE("READ4", at + 4, "END", "ACK 01234567 END");
  SERVE("READ2", at + 2, "END", "ACK 89ab END");
  SERVE("READ1", at + 1, "END", "ACK cd END");
  SERVE("WRITE4", at, "10203040 END", "ACK END");
  SERVE("WRITE2", at + 4, "5060 END", "ACK END");
  SERVE("WRITE1", at + 7, "70 END", "ACK END");
  SERVE("WRITEN", at + 3, "00000002 a1a2 END", "ACK END");
  SERVE("READ8", at, "END", "ACK 702350a2a1203040 END");
  SERVE("READN", at, "00000000 END", "ACK END");
  SERVE("READ1", 0x1FFFF, "END", "ACK .. END");

  SERVE("READ2", at + 1, "END", "NACK END");
  SERVE("WRITE8", at + 4, "0000000000000000 END", "NACK END");
  SERVE("READ1", 0xFFFF, "END", "NACK END");
  SERVE("READ4", 0x20000, "END", "NACK END");
  SERVE("READ4", 0x80010000, "END", "NACK END");
  SERVE("READN", 0x1FFFF, "00000002 END", "NACK END");
  SERVE("WRITEN", at, "ffffffff 00 END", "NACK END");
  SERVE("READ4", at, "00 END", "NACK END");
  SERVE("READ4", at, "EOP", "NACK END");
  SERVE("WRITE4", at, "000000 END", "NACK END");
  SERVE("WRITE2", at, "000000 END", "NACK END");
  SERVE("WRITE2", at, "00 ACK END", "NACK END");
  SERVE("READ8", at, "END", "ACK 702350a2a1203040 END");

  // A block that is too short or too long keeps the bytes that fitted.
  SERVE("WRITEN", at, "00000003 b1 END", "NACK END");
  SERVE("WRITEN", at + 1, "00000001 b2b3 END", "NACK END");
  // These get no reply.
  say(c, "END  CALL 00010000 R END  READ4 0001 ACK 00 R END  READ4 00010000 0000 END  WRITE1");
  chanend_out_word(c, at + 3);
  say(c, "0000ff b4 END");
  SERVE("READ4", at, "END", "ACK b420b2b1 END");
}

int main(void) {
  const chanend_t c = open_to(weft_chanend_id(1, WEFT_CHANNEL_MEMORY));
  SERVE("READ4", (unsigned)words, "END", "NACK END");
  SERVE("WRITEN", (unsigned)words, "00000001 ff END", "NACK END");
  weft_barrier();
  CHECK(words[0] == 0);
  weft_allow_remote(1);
  if (weft_core_index() == 1) exercise(c);
  weft_barrier();
  if (weft_core_index() == 0) exercise(c);
  return 0;
}
