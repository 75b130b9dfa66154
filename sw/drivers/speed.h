/* Makes sure that a thread is as fast as a driver's deadlines assume. */
#pragma once

#include <stdbool.h>

/* A speed is a pace of 2 or 4, or this: a timed thread with a slot of its own. */
enum { TIMED = 0 };

typedef struct {
  bool has_changed, was_burst, had_fixed_slots;
  unsigned char pace;
} thread_class_t;

/* The caller's pace, or 0. */
unsigned __weft_own_pace(void);

/* Makes the caller at least that fast, and notes what it was. If it cannot, this returns false and
 * changes nothing. */
bool __weft_speed_up(unsigned speed, thread_class_t* before);
void __weft_restore_class(const thread_class_t* before);
