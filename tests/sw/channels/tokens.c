// What one thread sees of channel ends: allocation, the queue, tests, closers and dropped packets.
// cc: -Os
// run: --allow-discards
// stdout: ok
#include "channels.h"

static void allocation(void) {
  unsigned ends[32], count = 0;
  while ((ends[count] = getr()) != 0) {
    CHECK(ends[count] == own_channel(count));
    ++count;
  }
  CHECK(count == 30);
  setd(ends[17], ends[3]);
  setn(ends[17], 2);
  freer(ends[17]);
  freer(ends[5]);
  CHECK(getr() == ends[5] && getr() == ends[17] && getr() == 0);
  CHECK(getd(ends[17]) == 0 && getn(ends[17]) == 0);
  while (count > 0) freer(ends[--count]);
}

static void settings(unsigned c) {
  setd(c, 0x12345602);
  CHECK(getd(c) == 0x12345602 && testlcl(c) == 0);
  setd(c, 0x0000C30C);
  CHECK(getd(c) == 0x0000C30C && testlcl(c) == 0);
  setd(c, c);
  CHECK(getd(c ^ 0xABCD0000) == c && testlcl(c) == 1);
  setn(c, 7);
  CHECK(getn(c) == 3);
  setn(c, 0);
}

/* Nine tokens a round move the start through every place in the queue. */
static void every_alignment(unsigned c) {
  for (unsigned round = 0; round < 16; ++round) {
    out(c, 0x11223344 + round);
    outt(c, 0x155);
    outt(c, 0x66);
    outt(c, 0x77);
    outct(c, WEFT_CT_ACK);
    CHECK(testct(c) == 0 && testwct(c) == 0 && in_token(c) == 0x11);
    outt(c, 0x88);
    CHECK(in(c) == 0x22334455 + (round << 8));
    CHECK(testwct(c) == 3 && in_token(c) == 0x66);
    CHECK(testwct(c) == 2 && in_token(c) == 0x77);
    CHECK(testwct(c) == 1 && testct(c) == 1 && inct(c) == WEFT_CT_ACK);
    CHECK(in_token(c) == 0x88 && !is_ready(c));
  }
  outt(c, 1), outt(c, 2), outt(c, 3), send_end(c);
  CHECK(is_ready(c) && testwct(c) == 4);
  in_token(c), in_token(c), in_token(c), expect_end(c);
}

/* A second sender would pause for good if a closer left the claim standing. */
static void closers(unsigned c) {
  const unsigned a = getr_to(c), b = getr_to(c);
  outt(a, 1), outct(a, WEFT_CT_PAUSE);
  outt(b, 2), outct(b, WEFT_CT_EOP);
  outt(a, 3), outct(a, WEFT_CT_EOD);
  send_end(b);
  outct(a, WEFT_CT_PAUSE);
  CHECK(in_token(c) == 1 && in_token(c) == 2 && inct(c) == WEFT_CT_EOP);
  CHECK(in_token(c) == 3 && inct(c) == WEFT_CT_EOD && inct(c) == WEFT_CT_END && !is_ready(c));
  freer(a), freer(b);
}

static void dropped(unsigned c) {
  const unsigned nowhere[] = {own_channel(0xFF), own_channel(32), own_channel(9),
                              0x4000FF02,        0x40000002,      0x0000050C};
  for (unsigned i = 0; i < sizeof nowhere / sizeof *nowhere; ++i) {
    setd(c, nowhere[i]);
    for (unsigned word = 0; word < 10; ++word) out(c, word);
    send_end(c);
  }

  setd(c, own_channel(1));
  outt(c, 1);
  const unsigned late = getr();
  outt(c, 2), outct(c, WEFT_CT_PAUSE);
  outt(c, 3), send_end(c);
  CHECK(late == own_channel(1) && in_token(late) == 3);
  expect_end(late);
  freer(late);
}

static void raw_tokens(unsigned c) {
  setd(c, c);
  setc(c, WEFT_SETC_TOK_RAW);
  outct(c, 0x12), outt(c, 0x34), outct(c, WEFT_CT_EOP), outct(c, 0xC0), outct(c, 0x56);
  CHECK(testct(c) == 1 && testwct(c) == 1 && in(c) == 0x123490C0 && in_token(c) == 0x56);
  send_end(c), expect_end(c);
}

int main(void) {
  allocation();
  const unsigned c = getr();
  settings(c);
  every_alignment(c);
  closers(c);
  dropped(c);
  raw_tokens(c);
  freer(c);
  printstrln("ok");
}
