/* Mutual exclusion that takes none of the core's four hardware locks. It is fair, but a thread
 * spins while it waits, so it is for short holds. */
#pragma once

#include <stdbool.h>
#include <xcore/interrupt.h>

/* All zeroes is a free mutex. */
typedef struct {
  union {
    uint8_t thread[WEFT_MAX_THREADS];
    uint32_t word[WEFT_MAX_THREADS / 4];
  } wanted_by;
  uint32_t ticket[WEFT_MAX_THREADS];
} mutex_t;

void __weft_mutex_acquire(volatile mutex_t* mutex);
void __weft_mutex_release(volatile mutex_t* mutex);

/* An interrupt handler must not wait for what its own thread holds. */
static inline bool suspend_interrupts(void) {
  const bool were_on = __WEFT_STATUS(XS1_SR_IEBLE_MASK);
  interrupt_mask_all();
  return were_on;
}

static inline void resume_interrupts(bool were_on) {
  if (were_on) interrupt_unmask_all();
}
