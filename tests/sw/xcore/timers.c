// hwtimer.h, and XMOS's timer.h, print.h, xclib.h and platform.h.
// stdout: a-1 4294967295 BEEF
// stdout: -5000000000
#include <platform.h>
#include <print.h>
#include <timer.h>
#include <weft.h>
#include <xclib.h>
#include <xcore/hwtimer.h>

#include "../runtime/check.h"

#define CHECK_TAKES(ticks, call)                         \
  do {                                                   \
    const uint32_t start = get_reference_time();         \
    call;                                                \
    const uint32_t taken = get_reference_time() - start; \
    CHECK(taken > (ticks) && taken < (ticks) + 1500);    \
  } while (0)

int main(void) {
  CHECK(XS1_TIMER_HZ == 50000000 && weft_ref_hz() == 50000000 && PLATFORM_REFERENCE_MHZ == 50);
  const hwtimer_t timer = hwtimer_alloc();
  const uint32_t deadline = hwtimer_get_time(timer) + 500;
  CHECK(hwtimer_wait_until(timer, deadline) - deadline - 1 < 20);
  CHECK(hwtimer_get_trigger_time(timer) == deadline && hwtimer_time_after(1, 0xFFFFFFFF) &&
        !timeafter(1, 1));
  CHECK_TAKES(2000, hwtimer_delay(timer, 2000));
  CHECK_TAKES(2500, delay_microseconds(50));
  hwtimer_free(timer);
  while (hwtimer_alloc()) continue;
  CHECK_TAKES(2000, delay_ticks(2000));

  CHECK(bitrev(1) == 0x80000000 && byterev(0x1234) == 0x34120000 && clz(0) == 32 && clz(1) == 31);
  printchar('a'), printint(-1), printstr(" "), printuint(-1), printstr(" "), printhexln(0xBEEF);
  printllongln(-5000000000);
}
