/* Timers. All read one 32-bit counter, which ticks XS1_TIMER_HZ times a second. */
#pragma once

#include <xs1.h>

typedef resource_t hwtimer_t;

/* Returns 0 if none is free. */
__WEFT_INLINE hwtimer_t hwtimer_alloc(void) { return __WEFT_ALLOCATE(XS1_RES_TYPE_TIMER); }
__WEFT_INLINE void hwtimer_free(hwtimer_t __t) { __WEFT_ACT("freer", __t); }

/* Waits for the trigger time, if one is set. */
__WEFT_INLINE uint32_t hwtimer_get_time(hwtimer_t __t) { return __WEFT_GET("in", __t); }

__WEFT_INLINE uint32_t hwtimer_get_trigger_time(hwtimer_t __t) { return __WEFT_GET("getd", __t); }
__WEFT_INLINE void hwtimer_change_trigger_time(hwtimer_t __t, uint32_t __time) {
  __WEFT_PUT("setd", __t, __time);
}
__WEFT_INLINE void hwtimer_clear_trigger_time(hwtimer_t __t) {
  __WEFT_SETC(__t, XS1_SETC_COND_NONE);
}

/* Reads and events now wait until after `time`, which must be less than 2^31 ticks ahead. */
__WEFT_INLINE void hwtimer_set_trigger_time(hwtimer_t __t, uint32_t __time) {
  hwtimer_change_trigger_time(__t, __time);
  __WEFT_SETC(__t, XS1_SETC_COND_AFTER);
}

/* Returns the time at which it woke, and leaves no trigger set. */
__WEFT_INLINE uint32_t hwtimer_wait_until(hwtimer_t __t, uint32_t __time) {
  hwtimer_set_trigger_time(__t, __time);
  const uint32_t __now = hwtimer_get_time(__t);
  hwtimer_clear_trigger_time(__t);
  return __now;
}

/* A trigger time reaches only half the counter's range, so a longer delay takes two waits. */
__WEFT_INLINE void hwtimer_delay(hwtimer_t __t, uint32_t __ticks) {
  const uint32_t __start = hwtimer_get_time(__t);
  if (__ticks > INT32_MAX) hwtimer_wait_until(__t, __start + __ticks / 2);
  hwtimer_wait_until(__t, __start + __ticks);
}

__WEFT_INLINE int hwtimer_time_after(uint32_t __a, uint32_t __b) { return timeafter(__a, __b); }

/* XS1 can read the time only through a timer, so a program that calls this has one fewer. */
#define LIBXCORE_HWTIMER_HAS_REFERENCE_TIME
__WEFT_EXTERN hwtimer_t __weft_reference_timer;
__WEFT_INLINE uint32_t get_reference_time(void) { return hwtimer_get_time(__weft_reference_timer); }

/* XMOS's runtime keeps a timer for each thread. Weft's does not, so there is nothing to do. */
__WEFT_INLINE void hwtimer_free_xc_timer(void) {}
__WEFT_INLINE void hwtimer_realloc_xc_timer(void) {}
