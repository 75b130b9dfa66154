// Threads and replies take turns at a network's only up link. A thread that waits for that link
// holds up no other network, and COND_OUTRDY follows the link.
// cc: -O2
// run: --allow-discards --max-cycles 200000
// engines: check
// stdout: ok
#include "channels.h"

enum { kSenders = 6, kTurns = 60, kNetwork = 1 };

static volatile unsigned turns, stopped, finished[kSenders];

/* No route leads to that core, so the system switch takes each packet and discards it. */
static unsigned getr_to_nowhere(void) {
  const unsigned c = getr_to(0x0123u << 16 | WEFT_TYPE_CHANEND);
  setn(c, kNetwork);
  return c;
}

static void sender(void* argument) {
  const unsigned who = (unsigned)argument, c = getr_to_nowhere();
  if (who % 3 == 0) weft_become_burst();
  for (unsigned last = turns; !stopped;) {
    out(c, who);
    /* Only the holder of the link gets here. */
    CHECK(turns - last <= kSenders + 1);
    last = ++turns;
    send_end(c);
  }
  finished[who] = 1;
}

static void send_once(void* end) { send_end((unsigned)end); }

static void close_later(void* end) { spin(200), send_end((unsigned)end); }

/* The memory server refuses, but needs a link for that too. */
static void ask_server(unsigned c) {
  begin_request(c), send_end(c), chkct(c, WEFT_CT_NACK), expect_end(c);
}

int main(void) {
  const unsigned c = getr_to(own_channel(WEFT_CHANNEL_MEMORY));
  CHECK(write_sswitch_reg(weft_tile_id(0), WEFT_SWITCH_PLINK + 3, kNetwork << WEFT_SLINK_NETWORK));

  setn(c, kNetwork);
  for (unsigned i = 0; i < kSenders; ++i) start(i, sender, i);
  while (turns < kTurns) ask_server(c);
  stopped = 1;
  for (unsigned i = 0; i < kSenders; ++i) {
    while (!finished[i]) continue;
  }

  const unsigned holder = getr_to_nowhere(), waiter = getr_to_nowhere();
  outt(holder, 0);
  start(0, send_once, waiter);
  setn(c, 0);
  for (unsigned i = 0; i < 4; ++i) ask_server(c);
  send_end(holder);
  spin(100);

  setc(waiter, WEFT_SETC_COND_OUTRDY);
  outt(holder, 0);
  CHECK(!is_ready(waiter));
  start(1, close_later, holder);
  await_ready(waiter);
  printstrln("ok");
}
