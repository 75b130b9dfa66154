// A thread that waits to move a word is woken by the very byte that makes it possible.
// status: 0
#include <timer.h>
#include <xcore/chanend.h>
#include <xcore/channel.h>
#include <xcore/parallel.h>

enum { WORD_BYTES = 4, QUEUE_BYTES = 8, SETTLING_TICKS = 150 };

DECLARE_JOB(move_words, (chanend_t, chanend_t));
void move_words(chanend_t data, chanend_t done) {
  chanend_in_word(data);
  chanend_out_byte(done, 0);
  for (unsigned n = 0; n < QUEUE_BYTES / WORD_BYTES + 1; n++) chanend_out_word(data, n);
  chanend_out_byte(done, 0);
}

// After each four bytes it waits for the other thread, so a lost wake-up is a deadlock.
DECLARE_JOB(move_bytes, (chanend_t, chanend_t));
void move_bytes(chanend_t data, chanend_t done) {
  delay_ticks(SETTLING_TICKS);
  for (unsigned n = 0; n < WORD_BYTES; n++) chanend_out_byte(data, n);
  chanend_in_byte(done);
  delay_ticks(SETTLING_TICKS);
  for (unsigned n = 0; n < WORD_BYTES; n++) chanend_in_byte(data);
  chanend_in_byte(done);
}

int main(void) {
  const channel_t data = chan_alloc(), done = chan_alloc();
  PAR_JOBS(PJOB(move_words, (data.end_a, done.end_a)), PJOB(move_bytes, (data.end_b, done.end_b)));
  return 0;
}
