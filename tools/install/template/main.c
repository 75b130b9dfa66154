// Every core runs main. Here it starts two threads, and one sends the other a word.
#include <stdio.h>
#include <weft.h>
#include <xcore/channel.h>
#include <xcore/parallel.h>

DECLARE_JOB(sender, (chanend_t));
DECLARE_JOB(receiver, (chanend_t));

void sender(chanend_t c) { chan_out_word(c, weft_core_index()); }

void receiver(chanend_t c) { printf("Hello from core %u\n", (unsigned)chan_in_word(c)); }

int main(void) {
  const channel_t c = chan_alloc();
  PAR_JOBS(PJOB(sender, (c.end_a)), PJOB(receiver, (c.end_b)));
  chan_free(c);
  weft_barrier();  // The run ends when core 0 returns.
}
