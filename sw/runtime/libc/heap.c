/* The heap grows up from the data, towards the stack of `main`, which grows down from the top. */
#include <errno.h>
#include <unistd.h>
#include <xs1.h>

#include "start/state.h"

/* For start-up's frames, and for a little more recursion than the linker counts. */
enum { SPARE_STACK_BYTES = 512 };

static uintptr_t heap_limit(uintptr_t top) {
  const uint32_t main_words = __WEFT_RESULT("ldc %0, __weft_main_stack_words", );
  const uintptr_t planned = STATE[WEFT_BLOCK_RAM_END] - main_words * sizeof(uint32_t);
  const uintptr_t frame = (uintptr_t)&top;
  return (frame > top && frame < planned ? frame : planned) - SPARE_STACK_BYTES;
}

void* sbrk(ptrdiff_t increment) {
  static ptrdiff_t size;
  const uintptr_t top = STATE[STATE_HEAP_TOP];
  const ptrdiff_t room = heap_limit(top) - top;
  if (increment < -size || (increment > 0 && increment > room)) {
    errno = ENOMEM;
    return (void*)-1;
  }

  /* The guard is at the first word boundary that the heap does not use. */
  const uintptr_t old_end = top - (-size & 3);
  size += increment;
  const uintptr_t new_top = old_end + increment + (-size & 3);
  *(volatile uint32_t*)new_top = STACK_GUARD;
  STATE[STATE_HEAP_TOP] = new_top;
  return (void*)old_end;
}
