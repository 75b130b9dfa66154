// Once PRIV_CHECK is on, no unprivileged thread turns it off, however close behind its write is.
// engines: model rtl check
// status: 0
#include <xcore/thread.h>

#include "expect.h"

enum { RIVALS = 6, STACK_WORDS = 64, ROUNDS = 60 };

// A trap comes back to the start, and gives up the privilege that it brought.
static void keep_clearing(void* unused) {
  (void)unused;
  __asm__ __volatile__(
      "ldap r11, 1f; set kep, r11; bu 1f; .align 128\n"
      "1: clrsr 0x10\n"
      "2: set ps[%0], %1; set ps[%0], %1; set ps[%0], %1; bu 2b"
      :
      : "r"(WEFT_PS_CTRL), "r"(0)
      : "r11");
}

static void set_control(unsigned value) {
  __WEFT_ASM("set ps[%0], %1", "r"(WEFT_PS_CTRL), "r"(value));
}

static unsigned control(void) {
  unsigned value;
  __asm__ __volatile__("get %0, ps[%1]" : "=r"(value) : "r"(WEFT_PS_CTRL));
  return value;
}

static void idle_for(unsigned turns) {
  while (turns-- > 0) __WEFT_ASM("", );
}

int main(void) {
  static unsigned stacks[RIVALS][STACK_WORDS];
  for (unsigned n = 0; n < RIVALS; n++)
    run_async(keep_clearing, 0, stack_base(stacks[n], STACK_WORDS));
  idle_for(50);

  __WEFT_ASM("setsr 0x10", );
  unsigned held = 0;
  for (unsigned round = 0; round < ROUNDS; round++) {
    set_control(1 << WEFT_CTRL_PRIV_CHECK);
    idle_for(4);
    held += control() == 1 << WEFT_CTRL_PRIV_CHECK;
    set_control(0);
    idle_for(round % 7);
  }
  EXPECT(held, ROUNDS);
  return failures;
}
