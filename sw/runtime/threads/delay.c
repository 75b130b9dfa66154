#include <timer.h>
#include <xcore/hwtimer.h>

hwtimer_t __weft_reference_timer;

/* Linked only into programs that ask for the time. It runs before their own constructors. */
__attribute__((constructor(101))) static void take_reference_timer(void) {
  __weft_reference_timer = hwtimer_alloc();
}

/* A timer can wait for less than half its range. */
enum { LONGEST_WAIT = 1 << 30 };

void delay_ticks_longlong(unsigned long long ticks) {
  uint32_t deadline = get_reference_time();
  const hwtimer_t timer = hwtimer_alloc();
  while (ticks) {
    const uint32_t step = ticks < LONGEST_WAIT ? ticks : LONGEST_WAIT;
    ticks -= step;
    deadline += step;
    if (timer) hwtimer_wait_until(timer, deadline);
    while (!timeafter(get_reference_time(), deadline)) continue;
  }
  if (timer) hwtimer_free(timer);
}

/* Rounds up: a delay is never short. */
static void delay(unsigned count, unsigned per_second) {
  delay_ticks_longlong(((unsigned long long)count * XS1_TIMER_HZ + per_second - 1) / per_second);
}

void delay_ticks(unsigned ticks) { delay_ticks_longlong(ticks); }
void delay_microseconds(unsigned count) { delay(count, 1000000); }
void delay_milliseconds(unsigned count) { delay(count, 1000); }
void delay_seconds(unsigned count) { delay(count, 1); }
