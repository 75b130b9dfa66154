// Which event or interrupt fires, for whom, and what it leaves behind.
// run: --system wired.toml
// status: 0
#include <xcore/interrupt.h>
#include <xcore/parallel.h>
#include <xcore/triggerable.h>

#include "expect.h"

static chanend_t full_end(void) {
  const chanend_t end = chanend_alloc();
  chanend_set_dest(end, end);
  chanend_out_end_token(end);
  return end;
}

static void priority(void) {
  const chanend_t first_end = full_end(), second_end = full_end();
  const hwtimer_t first_timer = hwtimer_alloc(), second_timer = hwtimer_alloc();
  const resource_t order[] = {XS1_PORT_1B,  XS1_PORT_1A, XS1_PORT_1P,  XS1_PORT_4A, XS1_PORT_8D,
                              XS1_PORT_32B, first_timer, second_timer, first_end,   second_end};
  for (unsigned i = 0; i < 6; ++i) port_enable(order[i]);
  EXPECT(poll_event(), 0);
  for (int i = 9; i >= 0; --i) arm(order[i]);
  // Firing consumes nothing, and leaves all the others pending.
  for (unsigned i = 0; i < 10; ++i) {
    EXPECT(poll_event(), order[i]);
    EXPECT(wait_event(), order[i]);
    triggerable_disable_trigger(order[i]);
  }
  EXPECT(poll_event(), 0);
}

static void enables_and_environments(void) {
  hwtimer_t timer = hwtimer_alloc();
  arm(timer);
  __WEFT_PUT_R11("setev", timer, 0xABCD1235);
  EXPECT(poll_event(), 0x00011235);
  __WEFT_ASM("eet %1, res[%0]", "r"(timer), "r"(0));
  EXPECT(poll_event(), 0);
  __WEFT_ASM("eef %1, res[%0]", "r"(timer), "r"(0));
  EXPECT(poll_event(), 0x00011235);
  __WEFT_ASM("eef %1, res[%0]", "r"(timer), "r"(0x80000000));
  EXPECT(poll_event(), 0);
  __WEFT_ASM("eet %1, res[%0]", "r"(timer), "r"(0x10000));
  EXPECT(poll_event(), 0x00011235);
  triggerable_disable_all();
  EXPECT(poll_event(), 0);

  arm(timer);
  hwtimer_free(timer);
  EXPECT(poll_event(), 0);
  EXPECT(hwtimer_alloc(), timer);
  EXPECT(poll_event(), 0);
  arm(timer);
  EXPECT(poll_event(), timer);
  hwtimer_free(timer);
}

static void port_keeps_what_fired(void) {
  port_enable(XS1_PORT_4A);
  port_enable(XS1_PORT_4B);
  port_set_trigger_in_not_equal(XS1_PORT_4B, 0);
  arm(XS1_PORT_4B);
  port_out_at_time(XS1_PORT_4A, 200, 6);
  EXPECT(wait_event(), XS1_PORT_4B);
  port_out(XS1_PORT_4A, 9);
  spin(20);
  EXPECT(port_in(XS1_PORT_4B), 6);
  EXPECT(port_in(XS1_PORT_4B), 9);
  port_disable(XS1_PORT_4B);

  // An output fires when it has room.
  port_enable(XS1_PORT_4A);
  port_out_at_time(XS1_PORT_4A, 200, 1);
  arm(XS1_PORT_4A);
  EXPECT(poll_event(), 0);
  EXPECT(wait_event(), XS1_PORT_4A);
  EXPECT(port_get_trigger_time(XS1_PORT_4A), 200);
  port_disable(XS1_PORT_4A);
}

static void channel_modes(void) {
  const chanend_t from = chanend_alloc(), to = chanend_alloc();
  SETC(from, COND_OUTRDY);
  arm(from);
  EXPECT(poll_event(), 0);
  chanend_set_dest(from, to);
  EXPECT(wait_event(), from);
  chanend_out_word(from, 0x01020304);
  chanend_out_control_token(from, 0x55);
  spin(100);
  EXPECT(poll_event(), 0);
  EXPECT(chanend_in_byte(to), 1);
  EXPECT(wait_event(), from);
  SETC(from, COND_NONE);
  EXPECT(poll_event(), 0);

  SETC(to, TOK_RAW);
  EXPECT(chanend_in_word(to), 0x02030455);
  chanend_out_end_token(from);
  catch_traps();
  EXPECT_TRAP(chanend_in_byte(to), WEFT_ET_ILLEGAL_RESOURCE, to);
  triggerable_disable_all();
}

DECLARE_JOB(touch, (port_t, int, uint32_t*));

void touch(port_t port, int takes_over, uint32_t* event) {
  if (takes_over) port_get_trigger_time(port);
  port_peek(port);
  *event = poll_event();
}

static void ownership(void) {
  uint32_t mine, theirs;
  port_enable(XS1_PORT_1G);
  arm(XS1_PORT_1G);
  PAR_JOBS(PJOB(touch, (XS1_PORT_1G, 0, &mine)), PJOB(touch, (XS1_PORT_1G, 0, &theirs)));
  EXPECT(theirs, 0);
  EXPECT(poll_event(), XS1_PORT_1G);
  PAR_JOBS(PJOB(touch, (XS1_PORT_1G, 0, &mine)), PJOB(touch, (XS1_PORT_1G, 1, &theirs)));
  EXPECT(theirs, XS1_PORT_1G);
  EXPECT(poll_event(), 0);
  port_disable(XS1_PORT_1G);
}

static volatile unsigned interruptions, status_inside;

DEFINE_INTERRUPT_CALLBACK(group, on_timer, timer) {
  triggerable_disable_trigger(*(hwtimer_t*)timer);
  status_inside = __WEFT_STATUS(0x1F);
  ++interruptions;
}

DEFINE_INTERRUPT_PERMITTED(group, void, interrupts, void) {
  static hwtimer_t timer;
  timer = hwtimer_alloc();
  triggerable_setup_interrupt_callback(timer, &timer, INTERRUPT_CALLBACK(on_timer));
  triggerable_enable_trigger(timer);
  triggerable_disable_all();
  EXPECT(poll_event(), 0);
  EXPECT(interruptions, 0);
  interrupt_unmask_all();
  EXPECT(interruptions, 1);
  EXPECT(status_inside, 0x18);

  // A paused instruction is abandoned, and runs again after the handler.
  const hwtimer_t sleeper = hwtimer_alloc();
  const uint32_t now = get_reference_time();
  hwtimer_set_trigger_time(timer, now + 200);
  triggerable_enable_trigger(timer);
  EXPECT(hwtimer_wait_until(sleeper, now + 500) - now > 500, 1);
  EXPECT(interruptions, 2);

  // An interrupt comes before an event, even a port's, so the event finds it counted.
  interrupt_mask_all();
  triggerable_enable_trigger(timer);
  port_enable(XS1_PORT_1B);
  __asm__ __volatile__("ldap r11, 1f; setv res[%0], r11; eeu res[%0]; setsr 3; 1: clrsr 3"
                       :
                       : "r"(XS1_PORT_1B)
                       : "r11", "memory");
  EXPECT(interruptions, 3);
}

int main(void) {
  priority();
  enables_and_environments();
  port_keeps_what_fired();
  ownership();
  INTERRUPT_PERMITTED(interrupts)();
  triggerable_disable_all();
  channel_modes();
  return failures;
}
