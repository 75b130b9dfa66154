// weft_set_pace gives what it says, refuses what would crowd others out, and takes its slots back.
// status: 0
#include <xcore/parallel.h>

#include "expect.h"

enum { kCyclesPerTick = 2 };

static volatile unsigned arrived, released;

// The cycles that 32 additions take.
static __attribute__((noinline)) unsigned cycles_of_32(void) {
  const hwtimer_t timer = hwtimer_alloc();
  uint32_t start, middle, end;
  __asm__ volatile(
      "in %0, res[%3]; in %1, res[%3]\n"
      ".rept 32\n add r11, r11, 1\n .endr\n in %2, res[%3]"
      : "=&r"(start), "=&r"(middle), "=&r"(end)
      : "r"(timer)
      : "r11");
  hwtimer_free(timer);
  return ((end - middle) - (middle - start)) * kCyclesPerTick;
}

static unsigned claimed_slots(void) { return getps(WEFT_PS_PACE) >> WEFT_PACE_CLAIMED & 0xFF; }

DECLARE_JOB(stay_timed, (void));
void stay_timed(void) {
  while (!released) continue;
  EXPECT(cycles_of_32(), 32 * WEFT_FRAME);
}

// Five other timed threads leave three slots.
DECLARE_JOB(ask_in_a_crowd, (void));
void ask_in_a_crowd(void) {
  EXPECT(weft_set_pace(2), 0);
  EXPECT(claimed_slots(), 0);
  EXPECT(weft_set_pace(4), 1);
  EXPECT(weft_set_pace(2), 0);
  released = 1;
  EXPECT(cycles_of_32(), 32 * 4);
}

// Two of these take every slot. Neither gives its pace up, but ending does.
DECLARE_JOB(take_half, (unsigned));
void take_half(unsigned turn) {
  while (arrived < turn) continue;
  EXPECT(weft_set_pace(2), 1);
  arrived = turn + 1;
  while (arrived < 2) continue;
  EXPECT(cycles_of_32(), 32 * 2);
}

int main(void) {
  EXPECT(weft_set_pace(3), 0);
  EXPECT(getps(WEFT_PS_CTRL) >> WEFT_CTRL_FIXED_SLOTS & 1, 0);
  for (unsigned pace = 2; pace <= WEFT_FRAME; pace *= 2) {
    EXPECT(weft_set_pace(pace), 1);
    EXPECT(cycles_of_32(), 32 * pace);
  }
  EXPECT(getps(WEFT_PS_CTRL) >> WEFT_CTRL_FIXED_SLOTS & 1, 1);
  EXPECT(weft_set_pace(0), 1);
  EXPECT(claimed_slots(), 0);
  EXPECT(cycles_of_32(), 32 * WEFT_MAX_THREADS);

  PAR_JOBS(PJOB(ask_in_a_crowd, ()), PJOB(stay_timed, ()), PJOB(stay_timed, ()),
           PJOB(stay_timed, ()), PJOB(stay_timed, ()), PJOB(stay_timed, ()));
  weft_become_burst();
  PAR_JOBS(PJOB(take_half, (0)), PJOB(take_half, (1)));
  weft_become_burst();
  spin(20);
  EXPECT(claimed_slots(), 0);
  return failures;
}
