// Core 1 prints while a stream from core 0 holds the only link towards it, and is full.
// run: --system pair-5w
// stdout: 0
// stdout: 50
// status: 9
#include <stdio.h>
#include <stdlib.h>
#include <weft.h>
#include <xcore/chanend.h>

int main(void) {
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(1, 0));
  weft_barrier();
  for (unsigned i = 0; weft_core_index() == 0; i++) chanend_out_word(c, i);
  for (unsigned word; (word = chanend_in_word(c)) < 100;) {
    if (word % 50 == 0) printf("%u\n", word);
  }
  exit(9);
}
