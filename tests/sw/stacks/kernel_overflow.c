// An interrupt handler needs more than its stated bound, and leaves the kernel stack.
// engines: model rtl
// status: 121
// stderr: weft: stack overflow on core 0 thread 0: it has left its kernel stack
// stderr: at deep
#include <weft.h>
#include <xcore/hwtimer.h>
#include <xcore/interrupt.h>
#include <xcore/triggerable.h>

static volatile int handled;

__attribute__((noinline)) void deep(void) {
  volatile int frame[50];
  frame[handled] = 1;
  handled = 1;
}
WEFT_STACK_WORDS(deep, 2);

DEFINE_INTERRUPT_CALLBACK(group, on_time, timer) {
  triggerable_disable_trigger((hwtimer_t)timer);
  deep();
}

DEFINE_INTERRUPT_PERMITTED(group, void, await, hwtimer_t timer) {
  triggerable_setup_interrupt_callback(timer, (void*)timer, INTERRUPT_CALLBACK(on_time));
  triggerable_enable_trigger(timer);
  interrupt_unmask_all();
  while (!handled) continue;
}

int main(void) { INTERRUPT_PERMITTED(await)(hwtimer_alloc()); }
