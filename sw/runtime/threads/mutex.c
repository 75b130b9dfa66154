/* Lamport's bakery, with a short cut for a thread that finds itself alone. */
#include "threads/mutex.h"

/* Lower than any real ticket, so others wait both while a thread chooses and if it takes the short
 * cut. */
enum { NO_TICKET = 0, CHOOSING = 1 };

void __weft_mutex_acquire(volatile mutex_t* mutex) {
  const unsigned self = get_logical_core_id();
  mutex->ticket[self] = CHOOSING;
  mutex->wanted_by.thread[self] = 1;
  if (mutex->wanted_by.word[0] + mutex->wanted_by.word[1] == 1u << (self % 4 * 8)) return;

  uint32_t mine = CHOOSING;
  for (unsigned other = 0; other < WEFT_MAX_THREADS; other++) {
    const uint32_t theirs = mutex->ticket[other];
    if (theirs > mine) mine = theirs;
  }
  mutex->ticket[self] = ++mine;

  for (unsigned other = 0; other < WEFT_MAX_THREADS; other++) {
    const uint32_t goes_first_below = mine + (other < self);
    uint32_t theirs;
    do {
      theirs = mutex->ticket[other];
    } while (theirs != NO_TICKET && theirs < goes_first_below);
  }
}

void __weft_mutex_release(volatile mutex_t* mutex) {
  const unsigned self = get_logical_core_id();
  mutex->wanted_by.thread[self] = 0;
  mutex->ticket[self] = NO_TICKET;
}
