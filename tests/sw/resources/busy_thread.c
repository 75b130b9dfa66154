// Any thread can write a register of one that never leaves the pipeline.
// status: 0
#include <xcore/parallel.h>

#include "expect.h"

static volatile resource_t spinner;
static uint32_t seen[2];

DECLARE_JOB(spin_until_written, (void));
void spin_until_written(void) {
  weft_become_burst();
  for (unsigned i = 0; i < 2; ++i) {
    __asm__ volatile(
        "ldc r3, 0; get r11, id; shl r11, r11, 8; add r11, r11, 4; stw r11, %1[0]\n"
        "1: .rept 12\n add r11, r11, 1\n .endr\n bf r3, 1b; mov %0, r3"
        : "=r"(seen[i])
        : "r"(&spinner)
        : "r3", "r11", "memory");
  }
}

DECLARE_JOB(write_in_turn, (unsigned));
void write_in_turn(unsigned turn) {
  while (turn > 0 && *(volatile uint32_t*)&seen[0] == 0) continue;
  spin(500);
  __WEFT_ASM("set t[%0]:r3, %1", "r"(spinner), "r"(40 + turn));
}

int main(void) {
  PAR_JOBS(PJOB(spin_until_written, ()), PJOB(write_in_turn, (0)), PJOB(write_in_turn, (1)));
  EXPECT(seen[0], 40);
  EXPECT(seen[1], 41);
  return failures;
}
