/* What picolibc needs to be safe in threads: an errno for each, and one recursive lock. */
#include <errno.h>
#include <sys/lock.h>

#include "threads/mutex.h"

int* __weft_errno(void) {
  static _Thread_local int value;
  return &value;
}

struct __lock {
  mutex_t mutex;
  volatile unsigned owner; /* 1 + its thread, or 0 */
  unsigned depth;
  bool interrupts_were_on;
};

struct __lock __lock___libc_recursive_mutex;

void __retarget_lock_acquire_recursive(_LOCK_T lock) {
  const bool were_on = suspend_interrupts();
  const unsigned self = get_logical_core_id() + 1;
  if (lock->owner != self) {
    __weft_mutex_acquire(&lock->mutex);
    lock->owner = self;
    lock->interrupts_were_on = were_on;
  }
  lock->depth++;
}

void __retarget_lock_release_recursive(_LOCK_T lock) {
  if (--lock->depth) return;
  const bool were_on = lock->interrupts_were_on;
  lock->owner = 0;
  __weft_mutex_release(&lock->mutex);
  resume_interrupts(were_on);
}

/* Buffered files ask for a lock each. They share the one. */
void __retarget_lock_init(_LOCK_T* lock) { *lock = &__lock___libc_recursive_mutex; }
void __retarget_lock_close(_LOCK_T lock) { (void)lock; }
void __retarget_lock_acquire(_LOCK_T lock) { __retarget_lock_acquire_recursive(lock); }
void __retarget_lock_release(_LOCK_T lock) { __retarget_lock_release_recursive(lock); }
