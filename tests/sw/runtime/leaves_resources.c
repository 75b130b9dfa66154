// What a program finds when main starts.
// stdout: 30 channel ends from 0, 7 threads, 10 timers, 7 synchronisers, 3 locks, burst
#include <stdio.h>
#include <weft.h>

#define COUNT_FREE(type)                   \
  ({                                       \
    int count = 0;                         \
    while (__WEFT_ALLOCATE(type)) count++; \
    count;                                 \
  })

int main(void) {
  const resource_t first = __WEFT_ALLOCATE(XS1_RES_TYPE_CHANEND);
  printf("%d channel ends from %d, ", 1 + COUNT_FREE(XS1_RES_TYPE_CHANEND),
         first - weft_chanend_id(0, 0));
  printf("%d threads, %d timers, ", COUNT_FREE(XS1_RES_TYPE_THREAD),
         COUNT_FREE(XS1_RES_TYPE_TIMER));
  printf("%d synchronisers, %d locks, ", COUNT_FREE(XS1_RES_TYPE_SYNC),
         COUNT_FREE(XS1_RES_TYPE_LOCK));
  puts(__WEFT_STATUS(1 << WEFT_SR_BURST) ? "burst" : "timed");
}
