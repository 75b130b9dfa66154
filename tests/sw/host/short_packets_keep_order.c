// Packets so short that several could wait at once, in different links, still arrive in order.
// cc: -DBYTES=0
// cc: -DBYTES=1
// engines: model check
// run: --system pair-5w
// status: 0
#include "streams.h"

static const char closers[] = {XS1_CT_END, XS1_CT_END, WEFT_CT_EOP, WEFT_CT_EOD};

static void send(chanend_t c, unsigned number) {
  if (BYTES) chanend_out_byte(c, number);
  chanend_out_control_token(c, closers[number]);
}

static void take(chanend_t c, unsigned number) {
  if (BYTES && chanend_in_byte(c) != number) __builtin_trap();
  chanend_check_control_token(c, closers[number]);
}

// The queue is full, and two packets wait. The first gets in, and two more come.
int main(void) {
  const chanend_t c = connect_ends_of_line();
  if (is_last_core()) {
    for (int i = 0; i < 7; i++) chanend_out_byte(c, 0);
    send(c, 0), send(c, 0), send(c, 1);
    delay_microseconds(40);
    send(c, 2), send(c, 3);
    return 0;
  }
  delay_microseconds(20);
  for (int i = 0; i < 1 + 2 * BYTES; i++) chanend_in_byte(c);
  delay_microseconds(40);
  for (int i = 1 + 2 * BYTES; i < 7; i++) chanend_in_byte(c);
  take(c, 0), take(c, 0), take(c, 1), take(c, 2), take(c, 3);
}
