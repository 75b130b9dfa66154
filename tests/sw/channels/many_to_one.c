// Six threads of every core send packets to one end. None interleaves, each sender's stay in order,
// and no sender starves, though there are more of them than processor links.
// cc: -O2
// cc: -O2 -DBURST
// run: --system single
// run: --system pair-5w
// stdout: ok
#include "channels.h"

enum { kSenders = 6, kPackets = 12, kMostCores = 2 };

static void sender(void* argument) {
#ifdef BURST
  weft_become_burst();
#endif
  const unsigned who = weft_core_index() * kSenders + (unsigned)argument;
  const unsigned c = getr_to(weft_chanend_id(0, 0));
  for (unsigned packet = 0; packet < kPackets; ++packet) {
    outt(c, who);
    for (unsigned word = 0; word < 3; ++word) out(c, who << 16 | packet << 8 | word);
    send_end(c);
  }
  freer(c);
}

int main(void) {
  const unsigned sink = getr(), senders = weft_core_count() * kSenders;
  unsigned seen[kMostCores * kSenders] = {0};
  weft_barrier();
  for (unsigned i = 0; i < kSenders; ++i) start(i, sender, i);
  if (weft_core_index() != 0) return 0;

  spin(300);
  for (unsigned count = 0; count < senders * kPackets; ++count) {
    const unsigned who = in_token(sink);
    for (unsigned word = 0; word < 3; ++word)
      CHECK(in(sink) == (who << 16 | seen[who] << 8 | word));
    expect_end(sink);
    ++seen[who];
    /* Local senders take strict turns. */
    if (who < kSenders) {
      for (unsigned other = 0; other < kSenders; ++other) CHECK(seen[who] <= seen[other] + 2);
    }
  }
  printstrln("ok");
}
