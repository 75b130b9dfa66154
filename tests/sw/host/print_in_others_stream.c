// A thread prints while another streams without end: faster than the link, or now and then.
// cc: -O2 -DGAP=0
// cc: -O2 -DGAP=40
// run: --system pair-2w --max-cycles 1000000
// stdout: line 0
// stdout: line 1
// stdout: line 2
// stdout: line 3
// status: 5
#include "streams.h"

static void stream(void* end) {
  for (unsigned i = 0;; i++) {
    s_chan_out_word((chanend_t)end, i);
    for (volatile int wait = GAP; wait; wait--) continue;
  }
}

static void print(void* unused) {
  delay_microseconds(10);
  for (int i = 0; i < 4; i++) printf("line %d\n", i);
  exit(5);
}

int main(void) {
  const chanend_t c = connect_ends_of_line();
  if (!is_last_core()) take_words(c, -1);
  PAR_FUNCS(PFUNC(print, 0), PFUNC(stream, (void*)c));
}
