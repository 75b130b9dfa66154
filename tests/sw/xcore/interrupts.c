// interrupt.h and interrupt_wrappers.h: a timer interrupts arithmetic, which must not notice.
// cc: -O0
// cc: -O2
// stdout: done
#include <xcore/hwtimer.h>
#include <xcore/interrupt.h>
#include <xcore/parallel.h>
#include <xcore/triggerable.h>

#include "../runtime/check.h"

typedef struct {
  hwtimer_t timer;
  volatile int count;
} ticker_t;

DEFINE_INTERRUPT_CALLBACK(ticks, on_tick, data) {
  ticker_t* ticker = data;
  volatile int frame[40];  // would land on the interrupted stack if the kernel stack were too small
  for (int i = 0; i < 40; i += 3) frame[i] = -1;
  ticker->count -= frame[39];
  hwtimer_change_trigger_time(ticker->timer, hwtimer_get_time(ticker->timer) + 1000);
}

static __attribute__((noinline)) unsigned churn(unsigned x, unsigned y, unsigned z) {
  for (int i = 0; i < 1000; i++) x = x * 33 + (y ^= x >> 3) + z;
  return x;
}

DEFINE_INTERRUPT_PERMITTED(ticks, unsigned, work, ticker_t* ticker, unsigned x, unsigned y,
                           unsigned z) {
  ticker->timer = hwtimer_alloc();
  triggerable_setup_interrupt_callback(ticker->timer, ticker, INTERRUPT_CALLBACK(on_tick));
  hwtimer_set_trigger_time(ticker->timer, hwtimer_get_time(ticker->timer));
  triggerable_enable_trigger(ticker->timer);
  const unsigned expected = churn(x, y, z);
  CHECK(ticker->count == 0);

  interrupt_unmask_all();
  unsigned result;
  do {
    result = churn(x, y, z);
  } while (ticker->count < 4 && result == expected);
  interrupt_mask_all();
  triggerable_disable_trigger(ticker->timer);
  CHECK(result == expected);
  return result;
}

DECLARE_INTERRUPT_PERMITTED(void, job, ticker_t* ticker);
DECLARE_JOB(INTERRUPT_PERMITTED(job), (ticker_t*));
DEFINE_INTERRUPT_PERMITTED(ticks, void, job, ticker_t* ticker) { work(ticker, 4, 5, 6); }

int main(void) {
  ticker_t tickers[3] = {0};
  CHECK(INTERRUPT_PERMITTED(work)(&tickers[0], 1, 2, 3) == churn(1, 2, 3));
  PAR_JOBS(PJOB(INTERRUPT_PERMITTED(job), (&tickers[1])),
           PJOB(INTERRUPT_PERMITTED(job), (&tickers[2])));
  for (int i = 0; i < 3; i++) CHECK(tickers[i].count >= 4);
  puts("done");
}
