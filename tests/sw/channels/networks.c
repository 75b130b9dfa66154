// An end goes up only the processor links of its network, and a stopped processor switch opens no
// routes but to control ports.
// cc: -Os
// run: --allow-discards
// stdout: ok
#include "channels.h"

static unsigned control;

static void command(unsigned port, unsigned token) {
  setd(control, own_channel(port) ^ WEFT_TYPE_CHANEND ^ WEFT_TYPE_CONFIG);
  outct(control, token);
  outt(control, control >> 24), outt(control, control >> 16), outt(control, control >> 8);
}

static void finish(void) { send_end(control), chkct(control, WEFT_CT_ACK), expect_end(control); }

static void set_network(unsigned link, unsigned network) {
  command(WEFT_CT_SSCTRL, WEFT_CT_WRITEC);
  outt(control, 0), outt(control, WEFT_SWITCH_PLINK + link);
  out(control, network << WEFT_SLINK_NETWORK);
  finish();
}

/* The memory server refuses everything, but its answer shows that both routes exist. */
static int is_answered(unsigned c) {
  begin_request(c), send_end(c);
  for (unsigned polls = 0; !is_ready(c); ++polls) {
    if (polls == 100) return 0;
  }
  chkct(c, WEFT_CT_NACK), expect_end(c);
  return 1;
}

int main(void) {
  control = getr();
  const unsigned c = getr_to(own_channel(WEFT_CHANNEL_MEMORY)), loop = getr();
  setd(loop, loop);
  setn(c, 2);
  CHECK(!is_answered(c));
  set_network(3, 2);
  CHECK(is_answered(c));

  outt(loop, 1);
  command(WEFT_CT_PSCTRL, WEFT_CT_STOP), finish();
  send_end(loop); /* An open route may finish. */
  outt(loop, 2), send_end(loop);
  CHECK(!is_answered(c));
  command(WEFT_CT_PSCTRL, WEFT_CT_START), finish();
  outt(loop, 3);
  CHECK(in_token(loop) == 1 && inct(loop) == WEFT_CT_END);
  CHECK(in_token(loop) == 3);
  CHECK(is_answered(c));

  /* A request that is under way is served, but its reply is a new route. */
  begin_request(c);
  command(WEFT_CT_PSCTRL, WEFT_CT_STOP), finish();
  send_end(c), spin(100);
  command(WEFT_CT_PSCTRL, WEFT_CT_START), finish();
  CHECK(!is_ready(c));
  CHECK(is_answered(c));
  printstrln("ok");
}
