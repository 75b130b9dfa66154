// Every trap of a channel end, and that it changes nothing.
// cc: -Os
// stdout: ok
#include "channels.h"

static void bad_operations(unsigned c) {
  const unsigned free_end = own_channel(9), missing = own_channel(32);
  ILLEGAL(free_end, in(free_end));
  ILLEGAL(free_end, out(free_end, 0));
  ILLEGAL(free_end, freer(free_end));
  ILLEGAL(free_end, __asm__ volatile("eeu res[%0]" : : "r"(free_end)));
  ILLEGAL(missing, getd(missing));
  ILLEGAL(c, __asm__ volatile("inshr r11, res[%0]" : : "r"(c) : "r11"));
  ILLEGAL(c, __asm__ volatile("outshr res[%0], r11" : : "r"(c) : "r11"));
  ILLEGAL(c, __asm__ volatile("syncr res[%0]" : : "r"(c)));
  ILLEGAL(c, setc(c, WEFT_SETC_INUSE_ON));
  ILLEGAL(c, setc(c, WEFT_SETC_COND_EQ));
  ILLEGAL(c, setc(c, 0x1000 | WEFT_SETC_TOK_RAW));
}

static void destinations(unsigned c) {
  LINK_ERROR(c, out(c, 0));
  LINK_ERROR(c, outt(c, 0));
  LINK_ERROR(c, send_end(c));
  ILLEGAL(c, testlcl(c));
  ILLEGAL(c, setd(c, 0x101));
  CHECK(getd(c) == 0);
  setd(c, c);
  LINK_ERROR(c, outct(c, 0xE0));
  LINK_ERROR(c, outct(c, 0xFF));
  setd(c, c); /* Neither opened the end. */

  outt(c, 0xE0);
  ILLEGAL(c, setd(c, own_channel(0xFF)));
  ILLEGAL(c, setn(c, 1));
  CHECK(getd(c) == c && getn(c) == 0 && in_token(c) == 0xE0);
  send_end(c), expect_end(c);
}

static void wrong_tokens(unsigned c) {
  for (unsigned data = 0; data < 4; ++data) {
    for (unsigned i = 0; i < data; ++i) outt(c, WEFT_CT_ACK);
    outct(c, WEFT_CT_ACK);
    ILLEGAL(c, in(c));
    for (unsigned i = 0; i < data; ++i) {
      ILLEGAL(c, inct(c));
      ILLEGAL(c, chkct(c, WEFT_CT_ACK));
      CHECK(in_token(c) == WEFT_CT_ACK);
    }
    ILLEGAL(c, in_token(c));
    ILLEGAL(c, chkct(c, WEFT_CT_NACK));
    CHECK(inct(c) == WEFT_CT_ACK);
  }

  setc(c, WEFT_SETC_TOK_RAW);
  outct(c, WEFT_CT_ACK), send_end(c);
  ILLEGAL(c, in(c));
  CHECK(in_token(c) == WEFT_CT_ACK);
  ILLEGAL(c, in_token(c));
  expect_end(c);
  setc(c, WEFT_SETC_TOK_STRICT);
}

static void check_privilege(void) {
  __asm__ volatile("set ps[%0], %1" : : "r"(WEFT_PS_CTRL), "r"(1));
}

static void privilege(unsigned c) {
  check_privilege();
  outct(c, 0xBF), outt(c, 0xC0), chkct(c, 0xBF), in_token(c);
  LINK_ERROR(c, outct(c, 0xC0));
  outct(c, 0xDF);
  check_privilege();
  CHECK(testct(c) == 1);
  LINK_ERROR(c, inct(c));
  check_privilege();
  LINK_ERROR(c, chkct(c, 0xDF));
  setc(c, WEFT_SETC_TOK_RAW);
  outt(c, 1), outt(c, 2), outt(c, 3);
  check_privilege();
  LINK_ERROR(c, in(c));
  CHECK(in(c) == 0xDF010203);
  setc(c, WEFT_SETC_TOK_STRICT);
  send_end(c), expect_end(c);
}

static void take_end(void* end) { expect_end((unsigned)end); }
static void give_end(void* end) { send_end((unsigned)end); }

static void in_use(unsigned c) {
  const unsigned a = getr_to(c), b = getr_to(c);
  outt(a, 0);
  in_token(c);
  ILLEGAL(a, freer(a)); /* open */
  ILLEGAL(c, freer(c)); /* claimed */

  start(0, give_end, b);
  spin(100);
  ILLEGAL(b, freer(b));
  ILLEGAL(b, outt(b, 0));
  send_end(a);
  spin(100);
  expect_end(c);
  ILLEGAL(c, freer(c)); /* not empty */
  expect_end(c);

  start(1, take_end, c);
  spin(100);
  ILLEGAL(c, freer(c));
  ILLEGAL(c, testct(c));
  send_end(a);
  spin(100);
  trap_type = 0;
  freer(a), freer(b), freer(c);
  CHECK(trap_type == 0);
}

int main(void) {
  catch_traps();
  const unsigned c = getr();
  bad_operations(c);
  destinations(c);
  wrong_tokens(c);
  privilege(c);
  in_use(c);
  printstrln("ok");
}
