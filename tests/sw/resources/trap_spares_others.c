// A bad resource identifier traps the thread that used it. The threads beside it, whose own
// resource instructions are in the pipeline at the time, neither trap nor lose a token.
// cc: -O2
// status: 0
#include <xcore/parallel.h>

#include "expect.h"

enum { ROUNDS = 100, BAD_TIMER = 0xA01 };

// These threads keep the runtime's handler, so a trap in one would end the run.
DECLARE_JOB(talk_to_self, (unsigned*));
void talk_to_self(unsigned* sum) {
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, c);
  for (unsigned round = 1; round <= ROUNDS; ++round) {
    chanend_out_word(c, round);
    *sum += chanend_in_word(c);
  }
}

DECLARE_JOB(misbehave, (unsigned));
void misbehave(unsigned bad) {
  catch_traps();
  weft_become_burst();
  for (unsigned round = 0; round < ROUNDS; ++round) {
    EXPECT_TRAP(__WEFT_GET("in", bad), WEFT_ET_ILLEGAL_RESOURCE, bad);
  }
}

int main(void) {
  unsigned sums[3] = {0};
  PAR_JOBS(PJOB(misbehave, (BAD_TIMER)), PJOB(talk_to_self, (&sums[0])),
           PJOB(talk_to_self, (&sums[1])), PJOB(talk_to_self, (&sums[2])));
  for (unsigned i = 0; i < 3; ++i) EXPECT(sums[i], ROUNDS * (ROUNDS + 1) / 2);
  return failures;
}
