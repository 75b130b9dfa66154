/* Sends words to a thread that is waiting for them, at every phase of the timed threads' slots. */
#include <weft.h>
#include <xcore/chanend.h>
#include <xcore/thread.h>

enum { kWords = 28 };

static void receive(void* end) {
  if (RECEIVER_IS_BURST) weft_become_burst();
  for (unsigned i = 0; i < kWords; ++i) chanend_in_word((chanend_t)end);
}

int main(void) {
  static unsigned stack[64];
  const chanend_t from = chanend_alloc(), to = chanend_alloc();
  chanend_set_dest(from, to);
  const xthread_t receiver = xthread_alloc_and_start(receive, (void*)to, stack_base(stack, 64));
  for (unsigned i = 0; i < kWords; ++i) {
    weft_become_burst();
    for (unsigned turn = 0; turn < 30 + i; ++turn) __asm__ volatile("");
    if (!SENDER_IS_BURST) weft_become_timed();
    chanend_out_word(from, 0xC0DE0000 + i);
  }
  xthread_wait_and_free(receiver);
}
