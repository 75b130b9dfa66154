/* A worker is a thread that a driver starts for itself, to serve pins that cannot wait for its
 * caller. It hands over what it receives without ever waiting. */
#pragma once

#include <xcore/lock.h>
#include <xcore/thread.h>

#include "helpers.h"
#include "speed.h"

/* Takes memory for a worker from the heap, for good, and traps if there is none. Gives the worker's
 * own data, which is not cleared and will be the argument of `function`. */
#define NEW_WORKER(function, data_bytes)    \
  __weft_new_worker(THREAD_ENTRY(function), \
                    __WEFT_RESULT("ldc %0, %1.nstackwords", "i"(function)), data_bytes)
void* __weft_new_worker(thread_function_t function, unsigned stack_words, size_t data_bytes);

/* Returns false if no thread is free, or none can be that fast. */
bool __weft_start_worker(void* data, unsigned speed);

/* A function's address. The linker will not count it among the program's callbacks. */
#define THREAD_ENTRY(function)                                                                   \
  __extension__({                                                                                \
    thread_function_t address;                                                                   \
    __asm__(".thread_entry; ldap r11, %1\nmov %0, r11" : "=r"(address) : "i"(function) : "r11"); \
    address;                                                                                     \
  })

/* The compiler moves no access to memory across this. The core itself keeps their order. */
#define KEEP_ORDER() __asm__ volatile("" ::: "memory")

/* A bell lets a thread sleep until another has news. It is a lock, which one side only takes and
 * the other only releases. If no lock was free it is 0, and the waiting thread polls. */
typedef lock_t bell_t;

ALWAYS_INLINE void bell_ring(bell_t bell) {
  if (__builtin_expect(bell != 0, 1)) lock_release(bell);
}

/* It may return with no news. */
ALWAYS_INLINE void bell_wait(bell_t bell) {
  if (bell) lock_acquire(bell);
}

/* ---- A queue of numbers, from a worker to one other thread ---- */

enum { QUEUE_ENTRIES = 256 };

typedef struct {
  volatile uint32_t written;
  uint32_t read;
  bell_t bell;
  volatile uint32_t entries[QUEUE_ENTRIES];
} queue_t;

static inline void queue_open(queue_t* queue) {
  queue->written = queue->read = 0;
  queue->bell = lock_alloc();
}

/* If the queue is full, the oldest entry gives way. */
ALWAYS_INLINE void queue_put(queue_t* queue, uint32_t entry) {
  const uint32_t written = queue->written;
  queue->entries[written % QUEUE_ENTRIES] = entry;
  queue->written = written + 1;
  bell_ring(queue->bell);
}

/* Waits for an entry. Where some were lost it returns false once, and goes on with the newer half.
 */
ALWAYS_INLINE bool queue_take(queue_t* queue, uint32_t* entry) {
  const uint32_t read = queue->read;
  while (queue->written == read) bell_wait(queue->bell);
  *entry = queue->entries[read % QUEUE_ENTRIES];
  const uint32_t written = queue->written;
  uint32_t laps = (written - read) / QUEUE_ENTRIES;
  NEEDED_NOW(laps);
  if (__builtin_expect(laps != 0, 0)) {
    queue->read = written - QUEUE_ENTRIES / 2;
    return false;
  }
  queue->read = read + 1;
  return true;
}
