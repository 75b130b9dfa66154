// Getting past a stream takes traps, which must not disturb the interrupt handler that prints.
// run: --system pair-5w
// stdout: interrupted
// stdout: resumed
#include <xcore/hwtimer.h>
#include <xcore/interrupt.h>
#include <xcore/interrupt_wrappers.h>
#include <xcore/triggerable.h>

#include "streams.h"

static volatile int handled;

DEFINE_INTERRUPT_CALLBACK(group, on_timer, timer) {
  triggerable_disable_trigger((uintptr_t)timer & 0xFFFF);
  puts("interrupted");
  handled = 1;
}

DEFINE_INTERRUPT_PERMITTED(group, void, await_interrupt, void) {
  const hwtimer_t timer = hwtimer_alloc();
  triggerable_setup_interrupt_callback(timer, (void*)timer, INTERRUPT_CALLBACK(on_timer));
  triggerable_enable_trigger(timer);
  interrupt_unmask_all();
  while (!handled) continue;
}

int main(void) {
  const chanend_t c = connect_ends_of_line();
  if (!is_last_core()) return take_words(c, 2), 0;
  s_chan_out_word(c, 0);
  INTERRUPT_PERMITTED(await_interrupt)();
  s_chan_out_word(c, 1);
  puts("resumed");
}
