// Two threads take two locks in opposite orders.
// status: 122
// stderr: a circle of waits: core 0 thread 0 -> core 0 thread 1 -> core 0 thread 0
// stderr: needs core 0 thread 1, which holds the lock
// stderr: at take_both+
#include <xcore/lock.h>
#include <xcore/parallel.h>

static volatile int holds[2];

DECLARE_JOB(take_both, (int, lock_t, lock_t));
void take_both(int me, lock_t first, lock_t second) {
  lock_acquire(first);
  holds[me] = 1;
  while (!holds[1 - me]) continue;
  lock_acquire(second);
}

int main(void) {
  const lock_t a = lock_alloc(), b = lock_alloc();
  PAR_JOBS(PJOB(take_both, (0, a, b)), PJOB(take_both, (1, b, a)));
}
