/* For the tests of messages that meet open streams. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <timer.h>
#include <weft.h>
#include <xcore/channel_streaming.h>
#include <xcore/parallel.h>

/* Every core calls it once. It aims channel end 0 at that of the core at the far end. */
static inline chanend_t connect_ends_of_line(void) {
  const chanend_t c = chanend_alloc();
  const unsigned last = weft_core_count() - 1;
  chanend_set_dest(c, weft_chanend_id(weft_core_index() ? 0 : last, 0));
  weft_barrier();
  return c;
}

static inline int is_last_core(void) { return weft_core_index() == weft_core_count() - 1; }

/* Takes the words 0 to count - 1, and traps on any other. */
static inline void take_words(chanend_t c, unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    if (s_chan_in_word(c) != i) __builtin_trap();
  }
}
