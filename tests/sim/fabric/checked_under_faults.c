// Cores 0 and 3 talk over link 0 by a checked channel while it has faults, until LAST_TICK. Cores 2
// and 5 stream over link 1, on a network of their own, and must lose nothing.
#include <weft/checked.h>
#include <weft/link.h>

#include "../../sw/fabric/fabric.h"

enum { CORES = 3, TIMEOUT_TICKS = 2500, MESSAGE_WORDS = 12, STREAM_TICKS = 200 };

static void set_own_network(unsigned network) {
  const unsigned me = weft_core_index();
  const chanend_t port = open_to(control_port(me, WEFT_CT_SSCTRL));
  // The reply needs a link that is still in the network of the request, so the last to move is
  // asked for through the new one.
  for (unsigned link = WEFT_PROCESSOR_LINKS; link-- > 0;) {
    chanend_set_network(port, link == 0 ? network : !network);
    say(port, "WRITEC R 00");
    chanend_out_byte(port, WEFT_SWITCH_PLINK + WEFT_PROCESSOR_LINKS * (me % CORES) + link);
    chanend_out_word(port, network << WEFT_SLINK_NETWORK);
    ASK(port, "END", "ACK END");
  }
}

static void bystander(chanend_t c, int leads) {
  set_own_network(1);
  chanend_set_network(c, 1);
  settle();
  unsigned count = 0;
  for (; leads && get_reference_time() < LAST_TICK; delay_ticks(STREAM_TICKS))
    chanend_out_word(c, count++);
  while (!leads && !chanend_test_control_token_next_byte(c)) CHECK(chanend_in_word(c) == count++);
  ASK(c, "END", "END");
  CHECK(count > LAST_TICK / STREAM_TICKS / 4);
  set_own_network(0);
}

static void talker(chanend_t c, int leads) {
  weft_checked_t channel;
  CHECK(weft_checked_open(&channel, c, TIMEOUT_TICKS));
  unsigned state = 1, message[MESSAGE_WORDS];
  // Word 0 says whether this is the last message.
  for (unsigned turn = 0;; turn++) {
    if (turn % 2 == leads) {
      CHECK(weft_checked_receive(&channel, message, sizeof message) == sizeof message);
      for (unsigned i = 1; i < MESSAGE_WORDS; i++) CHECK(message[i] == next_random(&state));
    } else {
      message[0] = get_reference_time() > LAST_TICK;
      for (unsigned i = 1; i < MESSAGE_WORDS; i++) message[i] = next_random(&state);
      weft_checked_send(&channel, message, sizeof message);
    }
    if (message[0]) break;
  }
  weft_checked_close(&channel, 2 * TIMEOUT_TICKS);

  // The link is back, and nothing is held: FREER would trap.
  const unsigned running = BIT(XLINK_HAS_CREDIT) | BIT(XLINK_ISSUED);
  CHECK((weft_link_status(0) & (running | BIT(XLINK_LRESET) | BIT(XLINK_ERROR))) == running);
  CHECK((read_register(weft_core_index(), WEFT_SWITCH_SLINK) & 7) == 0);
  chanend_free(c);
  CHECK(channel.link_errors > 0);
  settle();
}

int main(void) {
  const unsigned me = weft_core_index();
  const chanend_t c = open_to(weft_chanend_id((me + CORES) % (2 * CORES), 0));
  weft_barrier();
  if (me % CORES == 0) talker(c, me == 0);
  if (me % CORES == 2) bystander(c, me == 2);
  weft_barrier();
  return 0;
}
