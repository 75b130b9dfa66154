// A thread takes a lock twice, as one does that waits for a driver's worker.
// status: 122
// stderr: waits for lock 0 (used as a signal)
// stderr: it took the lock last, and sleeps until another thread releases it
#include <xcore/lock.h>

int main(void) {
  const lock_t lock = lock_alloc();
  lock_acquire(lock);
  lock_acquire(lock);
}
