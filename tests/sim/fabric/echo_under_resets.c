// The core SERVER echoes packets, and its node is reset again and again. The core CLIENT sends
// until LAST_TICK, with a time-out and LRESET as its only remedies, and then needs every answer.
#include <weft/link.h>
#include <xcore/hwtimer.h>

#include "../../sw/fabric/fabric.h"

enum { PAYLOAD_BYTES = 16, TIMEOUT_TICKS = 6000, CLEAN_ROUNDS = 5 };

static int comes_in_time(chanend_t c, hwtimer_t timer) {
  SELECT_RES_ORDERED(CASE_THEN(c, token), CASE_THEN(timer, silence)) {
  token:
    return 1;
  silence:
    return 0;
  }
}

// Returns the byte that fills a sound packet, or -1.
static int read_packet(chanend_t c) {
  int value = -1;
  unsigned same = 0;
  while (!chanend_test_control_token_next_byte(c)) {
    const int byte = chanend_in_byte(c);
    same = byte == value ? same + 1 : 1;
    value = byte;
  }
  return chanend_in_control_token(c) == XS1_CT_END && same == PAYLOAD_BYTES ? value : -1;
}

static void write_packet(chanend_t c, unsigned char value) {
  for (unsigned i = 0; i < PAYLOAD_BYTES / 4; i++) chanend_out_word(c, value * 0x01010101u);
  chanend_out_end_token(c);
}

static int is_echoed(chanend_t c, hwtimer_t timer, unsigned char value) {
  hwtimer_clear_trigger_time(timer);
  hwtimer_set_trigger_time(timer, hwtimer_get_time(timer) + TIMEOUT_TICKS);
  write_packet(c, value);
  while (comes_in_time(c, timer)) {
    if (read_packet(c) == value) return 1;
  }
  return 0;
}

int main(void) {
  const unsigned me = weft_core_index();
  if (me != SERVER && me != CLIENT) return 0;
  const chanend_t c = open_to(weft_chanend_id(SERVER + CLIENT - me, 0));
  while (me == SERVER) {
    const int value = read_packet(c);
    if (value >= 0) write_packet(c, value);
  }

  const hwtimer_t timer = hwtimer_alloc();
  unsigned errors = 0;
  unsigned char round = 0;
  while (get_reference_time() < LAST_TICK) {
    if (is_echoed(c, timer, round++)) continue;
    if (weft_link_take_error(0)) {
      errors++;
    } else {
      weft_link_reset(0);
    }
  }
  CHECK(errors > 0);
  for (unsigned i = 0; i < CLEAN_ROUNDS; i++) CHECK(is_echoed(c, timer, round++));
  chanend_free(c);
  exit(0);
}
