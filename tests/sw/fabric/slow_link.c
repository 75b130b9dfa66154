// A packet's first token may come long after its header.
// run: --system slow_link.toml
// status: 0
#include "fabric.h"

int main(void) {
  const unsigned me = weft_core_index();
  const chanend_t c = open_to(weft_chanend_id(1 - me, 0));
  say(c, "11 22 END");
  EXPECT(c, "11 22 END");
  return 0;
}
