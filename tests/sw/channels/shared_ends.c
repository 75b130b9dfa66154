// Threads use the same ends in every phase of the pipeline. No token is lost or doubled, and no end
// is given out twice.
// cc: -O2
// stdout: ok
#include "channels.h"

enum { kRounds = 150, kWorkers = 6 };

static unsigned pipes[kWorkers], report;

/* A worker's pipe always holds the token that it has just sent, so no input pauses. */
static void worker(void* argument) {
  const unsigned who = (unsigned)argument, pipe = pipes[who / 3];
  if (who % 2 != 0) weft_become_burst();
  unsigned sum = 0;
  for (unsigned round = 0; round < kRounds; ++round) {
    outt(pipe, who + round);
    spin((round * (who + 1)) % 3);
    sum += in_token(pipe);

    const unsigned own = getr();
    setd(own, own);
    outct(own, 0x20 + who);
    send_end(own);
    chkct(own, 0x20 + who);
    expect_end(own);
    freer(own);
  }
  const unsigned c = getr_to(report);
  out(c, sum);
  send_end(c);
}

int main(void) {
  report = getr();
  for (unsigned i = 0; i < 2; ++i) pipes[i] = getr(), setd(pipes[i], pipes[i]);
  for (unsigned who = 0; who < kWorkers; ++who) start(who, worker, who);
  unsigned sum = 0;
  for (unsigned who = 0; who < kWorkers; ++who) sum += in(report), expect_end(report);
  CHECK(sum == kWorkers * kRounds * (kRounds - 1) / 2 + kRounds * kWorkers * (kWorkers - 1) / 2);
  printstrln("ok");
}
