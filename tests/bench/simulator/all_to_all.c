// Every core sends packets of 1 to 16 words to each other core in turn, for ever. It does nothing
// with them, so nearly all of a simulator's time goes on the fabric.
#include <weft.h>
#include <xcore/chanend.h>
#include <xcore/parallel.h>

enum { MOST_WORDS = 16 };

DECLARE_JOB(send, (chanend_t));
void send(chanend_t c) {
  const unsigned cores = weft_core_count();
  unsigned to = weft_core_index();
  for (unsigned random = to;;) {
    to = to + 1 == cores ? 0 : to + 1;
    random = random * 1664525 + 1013904223;
    const unsigned words = (random >> 16) % MOST_WORDS;
    chanend_set_dest(c, weft_chanend_id(to, 0));
    chanend_out_word(c, words);
    for (unsigned word = 0; word < words; word++) chanend_out_word(c, word);
    chanend_out_end_token(c);
  }
}

DECLARE_JOB(receive, (chanend_t));
void receive(chanend_t c) {
  for (;;) {
    const unsigned words = chanend_in_word(c);
    for (unsigned word = 0; word < words; word++) {
      if (chanend_in_word(c) != word) __builtin_trap();
    }
    chanend_check_end_token(c);
  }
}

int main(void) {
  const chanend_t in = chanend_alloc();
  const chanend_t out = chanend_alloc();
  weft_barrier();
  PAR_JOBS(PJOB(receive, (in)), PJOB(send, (out)));
}
