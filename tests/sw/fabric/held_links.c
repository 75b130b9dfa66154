// A deadlock report shows which route holds a link, and who waits for it.
// run: --system line-3
// status: 122
// stderr: a route from link 0 (node 0) for channel end 0 of node 2 core 0 holds link 1 (node 2)
// stderr: a packet from processor link 0 of core 0 for channel end 1 of node 2 core 0 waits for
// stderr: core 0 waits for link 1 (node 2)
#include "fabric.h"

int main(void) {
  const unsigned me = weft_core_index();
  const chanend_t first = open_to(weft_chanend_id(2, me));
  const chanend_t second = chanend_alloc();
  weft_barrier();
  if (me == 0) say(first, "01");
  settle();
  if (me == 1) say(first, "02 END");
  return chanend_in_byte(second);
}
