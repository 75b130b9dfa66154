// Writes, sound or damaged at random, leave a running core's RAM alone while it has not allowed
// them. So do boot images, and once it has, writes that only wrap round to its RAM.
// cc: -O2
// run: --system pair-5w --allow-discards
// status: 0
#include "fabric.h"

enum { PACKETS = 60, GUARDED_WORDS = 16 };

static volatile unsigned guarded[GUARDED_WORDS];

static void send_writes(chanend_t c, unsigned* state, unsigned address_bits) {
  for (unsigned packet = 0; packet < PACKETS; packet++) {
    const unsigned form = next_random(state) % 5;
    const unsigned bytes = form == 0 ? 4 : 1 << (form - 1);
    chanend_out_control_token(c, WEFT_CT_WRITEN + form);
    chanend_out_word(c, ((unsigned)&guarded[2 + next_random(state) % 12] & ~7u) ^ address_bits);
    for (unsigned i = 0; i < 3; i++) chanend_out_byte(c, WEFT_CHANNEL_NULL);
    if (form == 0) chanend_out_word(c, bytes);
    const unsigned sent = next_random(state) % 2 ? bytes : next_random(state) % 12;
    for (unsigned i = 0; i < sent; i++) chanend_out_byte(c, next_random(state) | 1);
    if (next_random(state) % 4 == 0) chanend_out_control_token(c, next_random(state) % 0x20);
    chanend_out_end_token(c);
  }
  ASK(c, "READ1 00000000 R END", "NACK END");  // All have been served.
}

static unsigned changed_words(void) {
  unsigned count = 0;
  for (unsigned i = 0; i < GUARDED_WORDS; i++) count += guarded[i] != 0;
  return count;
}

int main(void) {
  if (weft_core_index() == 1) {
    const unsigned first_word = *(volatile unsigned*)WEFT_RAM_BASE;
    weft_barrier();
    weft_barrier();
    CHECK(changed_words() == 0);
    CHECK(*(volatile unsigned*)WEFT_RAM_BASE == first_word);
    weft_allow_remote(1);
    weft_barrier();
    weft_barrier();
    CHECK(changed_words() == 0);
    weft_barrier();
    weft_barrier();
    CHECK(changed_words() > 0);
    weft_barrier();
    return 0;
  }

  unsigned state = 1;
  const chanend_t c = open_to(weft_chanend_id(1, WEFT_CHANNEL_BOOT));
  weft_barrier();
  say(c, "R 02 00000002 12345678 9abcdef0 e3209748 END");
  chanend_set_dest(c, weft_chanend_id(1, WEFT_CHANNEL_MEMORY));
  send_writes(c, &state, 0);
  weft_barrier();
  weft_barrier();
  send_writes(c, &state, 0x00020000);
  send_writes(c, &state, 0x80000000);
  weft_barrier();
  weft_barrier();
  send_writes(c, &state, 0);  // The same writes, allowed, do land.
  weft_barrier();
  weft_barrier();
  return 0;
}
