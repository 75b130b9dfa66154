// An event that comes as a lock is handed over fires either in place of the `in`, or after it has
// completed. A paced thread can run one more instruction first.
// status: 0
#include <xcore/lock.h>
#include <xcore/parallel.h>

#include "expect.h"

enum { ROUNDS = 48, TICKS_A_ROUND = 301, HANDOVER = 200, EARLIEST_EVENT = HANDOVER - 2 };

static uint32_t start;

DECLARE_JOB(hold, (lock_t));
void hold(lock_t lock) {
  const hwtimer_t timer = hwtimer_alloc();
  for (unsigned round = 0; round < ROUNDS; ++round) {
    hwtimer_wait_until(timer, start + round * TICKS_A_ROUND);
    lock_acquire(lock);
    hwtimer_wait_until(timer, start + round * TICKS_A_ROUND + HANDOVER);
    lock_release(lock);
  }
}

// Returns the lock if it was taken before the timer's event, and else 0.
static lock_t take_unless_late(lock_t lock, hwtimer_t timer) {
  lock_t taken = 0;
  __asm__ volatile(
      "ldap r11, 1f; setv res[%2], r11; eeu res[%2]; setsr 1\n"
      "in %0, res[%1]; nop; nop; waiteu\n"
      "1: edu res[%2]"
      : "+&r"(taken)
      : "r"(lock), "r"(timer)
      : "r11", "memory");
  return taken;
}

DECLARE_JOB(contend, (lock_t));
void contend(lock_t lock) {
  const hwtimer_t timer = hwtimer_alloc();
  unsigned taken = 0;
  EXPECT(weft_set_pace(4), 1);
  for (unsigned round = 0; round < ROUNDS; ++round) {
    const uint32_t begin = start + round * TICKS_A_ROUND;
    hwtimer_wait_until(timer, begin + 100);
    hwtimer_set_trigger_time(timer, begin + EARLIEST_EVENT + round / 2);
    if (take_unless_late(lock, timer) != 0) {
      ++taken;
      lock_release(lock);
    }
  }
  EXPECT(taken > 0 && taken < ROUNDS, 1);
}

int main(void) {
  const lock_t lock = lock_alloc();
  start = get_reference_time() + 1000;
  PAR_JOBS(PJOB(hold, (lock)), PJOB(contend, (lock)));
  return failures;
}
