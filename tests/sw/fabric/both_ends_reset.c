// Both ends of a link write LRESET at once, and then a little further apart each time.
// run: --system clusters.toml
// status: 0
#include <weft/link.h>

#include "fabric.h"

enum { NEAR = 3, FAR = 6, RECOVERY_TICKS = 3000 };

int main(void) {
  const unsigned me = weft_core_index();
  const chanend_t c = open_to(weft_chanend_id(me == NEAR ? FAR : NEAR, 0));
  weft_barrier();
  if (me == NEAR || me == FAR) settle();
  for (unsigned lag = 0; (me == NEAR || me == FAR) && lag < 1000; lag = 2 * lag + 10) {
    // This crosses link 0, and brings the two cores into step.
    ASK(c, "5a END", "5a END");
    delay_ticks(me == NEAR ? 100 : 80 + lag);
    weft_link_reset(0);
    delay_ticks(RECOVERY_TICKS);
    // A write that falls within a handshake costs a second one.
    for (unsigned waits = 0; !(weft_link_status(0) & BIT(XLINK_HAS_CREDIT)); waits++) {
      CHECK(waits < 3);
      delay_ticks(RECOVERY_TICKS);
    }
  }
  weft_barrier();
  return 0;
}
