// Every form of remote read and write, and every way to get one wrong, on the core's own server
// and on another node's.
// cc: -Os
// run: --system single
// run: --system pair-5w
// stdout: ok
#include "channels.h"

static unsigned c;
static unsigned char memory[16] __attribute__((aligned(8)));

static void ask(unsigned command, unsigned address) {
  outct(c, command);
  out(c, address);
  outt(c, c >> 24), outt(c, c >> 16), outt(c, c >> 8);
}

static void answer(unsigned token) { send_end(c), chkct(c, token), expect_end(c); }

static void expect_memory(const char* bytes) {
  ask(WEFT_CT_READN, (unsigned)memory), out(c, sizeof memory), send_end(c);
  chkct(c, WEFT_CT_ACK);
  for (unsigned i = 0; i < sizeof memory; ++i) CHECK(in_token(c) == (unsigned char)bytes[i]);
  expect_end(c);
}

static void send_text(const char* text) {
  while (*text != '\0') outt(c, *text++);
}

static void write(unsigned command, unsigned offset, const char* value, unsigned token) {
  ask(command, (unsigned)memory + offset), send_text(value), answer(token);
}

static void read(unsigned command, unsigned offset, const char* value) {
  ask(command, (unsigned)memory + offset), send_end(c), chkct(c, WEFT_CT_ACK);
  while (*value != '\0') CHECK(in_token(c) == (unsigned char)*value++);
  expect_end(c);
}

static void good_requests(void) {
  write(WEFT_CT_WRITE8, 0, "hgfedcba", WEFT_CT_ACK);
  write(WEFT_CT_WRITE4, 12, "ponm", WEFT_CT_ACK);
  write(WEFT_CT_WRITE2, 10, "lk", WEFT_CT_ACK);
  write(WEFT_CT_WRITE1, 9, "j", WEFT_CT_ACK);
  write(WEFT_CT_WRITE1, 8, "i", WEFT_CT_ACK);
  expect_memory("abcdefghijklmnop");
  read(WEFT_CT_READ8, 8, "ponmlkji");
  read(WEFT_CT_READ4, 4, "hgfe");
  read(WEFT_CT_READ2, 6, "hg");
  read(WEFT_CT_READ1, 3, "d");

  ask(WEFT_CT_WRITEN, (unsigned)memory + 3), out(c, 6), send_text("DEFGHI"), answer(WEFT_CT_ACK);
  ask(WEFT_CT_WRITEN, (unsigned)memory), out(c, 0), answer(WEFT_CT_ACK);
  ask(WEFT_CT_READN, (unsigned)memory), out(c, 0), answer(WEFT_CT_ACK);
  ask(WEFT_CT_READN, 0x1FFFF), out(c, 1), send_end(c);
  chkct(c, WEFT_CT_ACK), in_token(c), expect_end(c);

  outct(c, WEFT_CT_WRITE1), out(c, (unsigned)memory),
      send_text(
          "xx\xFF"
          "A"),
      send_end(c);
  spin(200); /* With no reply, only time shows that it is done. */
  expect_memory("AbcDEFGHIjklmnop");
}

static void refused_requests(void) {
  write(WEFT_CT_WRITE2, 1, "xx", WEFT_CT_NACK);
  write(WEFT_CT_WRITE4, 2, "xxxx", WEFT_CT_NACK);
  write(WEFT_CT_WRITE8, 4, "xxxxxxxx", WEFT_CT_NACK);
  write(WEFT_CT_WRITE8, 0, "xxxxxxx", WEFT_CT_NACK);
  write(WEFT_CT_WRITE4, 0, "xxxxx", WEFT_CT_NACK);
  write(WEFT_CT_READ4, 0, "x", WEFT_CT_NACK);
  write(WEFT_CT_WRITE1, 0x10000, "x", WEFT_CT_NACK);
  ask(WEFT_CT_READ1, 0xFFFF), answer(WEFT_CT_NACK);
  ask(WEFT_CT_READN, 0x1FFFF), out(c, 2), answer(WEFT_CT_NACK);
  ask(WEFT_CT_WRITEN, (unsigned)memory), out(c, 0x80000001), outt(c, 0), answer(WEFT_CT_NACK);
  ask(WEFT_CT_WRITE2, (unsigned)memory), outt(c, 0), outct(c, WEFT_CT_ACK), answer(WEFT_CT_NACK);
  ask(WEFT_CT_WRITE1, (unsigned)memory), outt(c, 0), outct(c, WEFT_CT_EOP);
  chkct(c, WEFT_CT_NACK), expect_end(c);
  ask(WEFT_CT_WRITEN, (unsigned)memory + 14), out(c, 2), outt(c, 'O'), answer(WEFT_CT_NACK);
}

static void dropped_requests(void) {
  send_end(c);
  ask(WEFT_CT_CALL, (unsigned)memory), send_end(c);
  outt(c, WEFT_CT_READ1), send_end(c);
  outct(c, WEFT_CT_READ1), out(c, (unsigned)memory), outt(c, 0), send_end(c);
  outct(c, WEFT_CT_READ1), outct(c, WEFT_CT_ACK), out(c, 0), out(c, 0), send_end(c);
}

int main(void) {
  const unsigned target = weft_core_count() - 1, asks = weft_core_index() == 0;
  c = getr_to(weft_tile_id(target) << 16 | WEFT_CHANNEL_MEMORY << 8 | WEFT_TYPE_CHANEND);
  if (asks) write(WEFT_CT_READ1, 0, "", WEFT_CT_NACK);
  weft_barrier();
  weft_allow_remote(1);
  weft_barrier();
  if (!asks) return 0;
  good_requests();
  refused_requests();
  dropped_requests();
  expect_memory("AbcDEFGHIjklmnOp");
  printstrln("ok");
}
