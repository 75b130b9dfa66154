// A port, and then a timer, count on while every thread of the node waits for a distant message.
// run: --system pair-5w
// status: 0
#include "expect.h"

enum { kSleep = 5000, kLeeway = 500 };

static chanend_t partner;

static unsigned count_of(port_t port) {
  port_clear_buffer(port);
  port_in(port);
  return port_get_trigger_time(port);
}

static void expect_to_count(int line, unsigned (*read)(resource_t), resource_t resource) {
  const unsigned before = read(resource);
  chanend_out_word(partner, 0);
  chanend_in_word(partner);
  const uint16_t slept = read(resource) - before;
  expect(line, slept > kSleep - kLeeway && slept < kSleep + kLeeway, 1);
}

/* The time that it sets passes during the sleep, so the next input must not wait. */
static unsigned time_of(hwtimer_t timer) {
  const unsigned now = hwtimer_get_time(timer);
  hwtimer_set_trigger_time(timer, now + kSleep / 2);
  return now;
}

int main(void) {
  partner = chanend_alloc();
  chanend_set_dest(partner, weft_chanend_id(1 - weft_core_index(), 0));
  weft_barrier();
  if (weft_core_index() == 1) {
    for (const hwtimer_t timer = hwtimer_alloc();;) { /* spin() would give core 0 a timer too */
      chanend_in_word(partner);
      hwtimer_delay(timer, kSleep);
      chanend_out_word(partner, 0);
    }
  }
  port_enable(XS1_PORT_1A);
  expect_to_count(__LINE__, count_of, XS1_PORT_1A);
  port_disable(XS1_PORT_1A);
  expect_to_count(__LINE__, time_of, hwtimer_alloc());
  return failures;
}
