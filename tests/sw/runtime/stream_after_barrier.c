// The first core to leave a barrier must not take a link that the last one's release needs. It
// sends that core more than a channel end holds, while core 0 is slow to release the rest.
// run: --system line-3
// run: --system slow_line.toml
// status: 0
#include <weft.h>
#include <xcore/chanend.h>

enum { WORDS = 6 };

int main(void) {
  const unsigned self = weft_core_index(), last = weft_core_count() - 1;
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(last, 0));
  if (self == 0) weft_become_timed();
  weft_barrier();
  if (self == 1) {
    for (unsigned word = 0; word < WORDS; ++word) chanend_out_word(c, word);
    chanend_out_end_token(c);
  } else if (self == last) {
    for (unsigned word = 0; word < WORDS; ++word) {
      if (chanend_in_word(c) != word) return 1;
    }
    chanend_check_end_token(c);
  }
  weft_barrier();
}
