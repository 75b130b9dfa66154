// COND_OUTRDY follows the destination's room and claim, and reserves nothing.
// cc: -Os
// stdout: ok
#include "channels.h"

static void take_word_later(void* end) {
  spin(100);
  in((unsigned)end);
}

int main(void) {
  const unsigned a = getr(), sink = getr(), b = getr_to(sink);
  setc(a, WEFT_SETC_COND_OUTRDY);
  setc(b, WEFT_SETC_COND_OUTRDY);
  CHECK(!is_ready(a));
  setd(a, sink);
  CHECK(is_ready(a) && is_ready(b));

  out(a, 1);
  CHECK(is_ready(a) && !is_ready(b));
  outt(a, 2);
  CHECK(!is_ready(a));

  start(0, take_word_later, sink);
  await_ready(a);
  send_end(a);
  CHECK(in_token(sink) == 2 && is_ready(b));
  expect_end(sink);

  /* Tokens that come in count only under COND_NONE. */
  const unsigned idle = getr();
  setc(idle, WEFT_SETC_COND_OUTRDY);
  setd(a, idle);
  send_end(a);
  CHECK(!is_ready(idle));
  setc(idle, WEFT_SETC_COND_NONE);
  setc(a, WEFT_SETC_COND_NONE);
  CHECK(is_ready(idle) && !is_ready(a));

  setd(b, own_channel(0xFF));
  CHECK(is_ready(b));
  printstrln("ok");
}
