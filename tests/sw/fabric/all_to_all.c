// Every core sends packets of random lengths to every core at once, itself included.
// run: --system mixed_codes.toml
// run: --system clusters.toml
// run: --system mesh-3x2 --boot links
// run: --system clusters.toml --boot links
// run: --system two_links.toml --boot links
// stdout: ok
#include <xcore/parallel.h>

#include "fabric.h"

enum { ROUNDS = 3, MAX_WORDS = 24 };

static unsigned seed_of(unsigned from, unsigned to, unsigned round) {
  return from << 16 | to << 8 | round;
}

DECLARE_JOB(send_all, (chanend_t));
void send_all(chanend_t c) {
  const unsigned me = weft_core_index(), cores = weft_core_count();
  for (unsigned i = 0; i < ROUNDS * cores; i++) {
    const unsigned to = (me + i) % cores;
    unsigned state = seed_of(me, to, i / cores);
    chanend_set_dest(c, weft_chanend_id(to, 0));
    chanend_out_word(c, state);
    for (unsigned n = next_random(&state) % MAX_WORDS; n > 0; n--)
      chanend_out_word(c, next_random(&state));
    chanend_out_end_token(c);
  }
}

DECLARE_JOB(receive_all, (chanend_t));
void receive_all(chanend_t c) {
  unsigned seen[ROUNDS] = {0};
  for (unsigned i = 0; i < ROUNDS * weft_core_count(); i++) {
    unsigned state = chanend_in_word(c);
    const unsigned from = state >> 16, round = state & 0xFF;
    CHECK(round < ROUNDS && state == seed_of(from, weft_core_index(), round));
    CHECK(!(seen[round] >> from & 1));
    seen[round] |= 1u << from;
    for (unsigned n = next_random(&state) % MAX_WORDS; n > 0; n--)
      CHECK(chanend_in_word(c) == next_random(&state));
    chanend_check_end_token(c);
  }
}

int main(void) {
  const chanend_t in = chanend_alloc();
  const chanend_t out = chanend_alloc();
  CHECK(in >> 16 == weft_tile_id(weft_core_index()));
  weft_barrier();
  PAR_JOBS(PJOB(receive_all, (in)), PJOB(send_all, (out)));
  weft_barrier();
  if (weft_core_index() == 0) puts("ok");
  return 0;
}
