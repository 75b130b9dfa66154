// A timed thread's 100 turns of a two-instruction loop, 7 cycles to an instruction.
// engines: rtl check
// status: 0
// stats: /cores/0/window/instructions >= 200
// stats: /cores/0/window/instructions < 208
// stats: /cores/0/window/cycles >= 1400
// stats: /cores/0/window/cycles < 1456
// stats: /cores/0/window/slots/idle >= 1200
// stats: /cores/0/window/threads/1/instructions == 0
#include <weft.h>

int main(void) {
  weft_become_timed();
  weft_stats_begin();
  __asm__ volatile("ldc r0, 100\n.Lturn: sub r0, r0, 1\n bt r0, .Lturn" ::: "r0");
  weft_stats_end();
}
