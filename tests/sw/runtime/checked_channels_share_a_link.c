// Core 1 reads the first channel only after it has sent on the second. The message that waits for
// it meanwhile must not block the second channel's acknowledgement.
// run: --system pair-5w --max-cycles 100000
// stdout: 0 retries
#include <timer.h>
#include <weft/checked.h>
#include <xcore/parallel.h>

#include "check.h"

enum { TIMEOUT_TICKS = 20000 };

static weft_checked_t channels[2];

static void send(void* channel) {
  static const uint8_t message[WEFT_CHECKED_MAX_BYTES] = {[WEFT_CHECKED_MAX_BYTES - 1] = 7};
  weft_checked_send(channel, message, sizeof message);
}

static void receive(void* channel) {
  uint8_t message[WEFT_CHECKED_MAX_BYTES];
  CHECK(weft_checked_receive(channel, message, sizeof message) == sizeof message);
  CHECK(message[sizeof message - 1] == 7);
}

int main(void) {
  for (unsigned n = 0; n < 2; n++) {
    const chanend_t c = chanend_alloc();
    chanend_set_dest(c, weft_chanend_id(1 - weft_core_index(), n));
    CHECK(weft_checked_open(&channels[n], c, TIMEOUT_TICKS));
  }
  weft_barrier();
  if (weft_core_index() == 0) {
    PAR_FUNCS(PFUNC(send, &channels[0]), PFUNC(receive, &channels[1]));
    printf("%u retries\n", channels[0].retries);
  } else {
    delay_microseconds(50);
    send(&channels[1]);
    receive(&channels[0]);
  }
}
