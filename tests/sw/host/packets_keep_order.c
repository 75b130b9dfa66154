// A packet waits in link 0 behind one that is not being read, and a stream then holds that link.
// The next packet must not overtake it on link 1, which a packet for another end can still use.
// run: --system side_by_side.toml
// stdout: 2 0 1
#include "streams.h"

static chanend_t open_end(unsigned number) {
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(0, number));
  return c;
}

static void send(chanend_t c, unsigned value) {
  chanend_out_byte(c, value);
  chanend_out_end_token(c);
  delay_microseconds(5);
}

static unsigned take(chanend_t c) {
  const unsigned value = chanend_in_byte(c);
  chanend_check_end_token(c);
  return value;
}

int main(void) {
  const chanend_t ordered = open_end(0), unread = open_end(1), other = open_end(2);
  weft_barrier();
  if (is_last_core()) {
    for (int i = 0; i < 8; i++) chanend_out_word(unread, i);
    send(unread, 0);
    send(ordered, 0);
    chanend_out_word(unread, 0);
    delay_microseconds(5);
    send(ordered, 1);
    send(other, 2);
    return 0;
  }
  const unsigned first = take(other);
  take_words(unread, 8);
  take(unread);
  const unsigned second = take(ordered);
  printf("%u %u %u\n", first, second, take(ordered));
}
