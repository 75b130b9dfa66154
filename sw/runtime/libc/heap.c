/* The heap grows up from the data, towards the stack of `main`, which grows down from the top. */
#include <errno.h>
#include <stdbool.h>
#include <unistd.h>
#include <weft/wishbone.h>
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

/* What is left of the region that weft_extend_heap() gave. */
static uintptr_t region_next, region_end;

void weft_extend_heap(void* start, void* end) {
  /* With this, malloc finds a block aligned after its header, and asks for no padding. */
  enum { BLOCK_ALIGNMENT = 8, HEADER_BYTES = sizeof(size_t) };
  region_next = (uintptr_t)start + (-((uintptr_t)start + HEADER_BYTES) & (BLOCK_ALIGNMENT - 1));
  region_end = (uintptr_t)end > region_next ? (uintptr_t)end : region_next;
}

void* sbrk(ptrdiff_t increment) {
  static ptrdiff_t size;
  const uintptr_t top = STATE[STATE_HEAP_TOP];
  const ptrdiff_t room = heap_limit(top) - top;

  /* Once the heap has moved on to the region it stays there, so that its last block can grow. */
  static bool is_in_region;
  const bool fits_region = increment > 0 && (size_t)increment <= region_end - region_next;
  if (fits_region && (is_in_region || increment > room)) {
    is_in_region = true;
    region_next += increment;
    return (void*)(region_next - increment);
  }

  if (increment < -size || (increment > 0 && increment > room)) {
    errno = ENOMEM;
    return (void*)-1;
  }

  if (increment > 0) is_in_region = false;

  /* The guard is at the first word boundary that the heap does not use. */
  const uintptr_t old_end = top - (-size & 3);
  size += increment;
  const uintptr_t new_top = old_end + increment + (-size & 3);
  *(volatile uint32_t*)new_top = STACK_GUARD;
  STATE[STATE_HEAP_TOP] = new_top;
  return (void*)old_end;
}
