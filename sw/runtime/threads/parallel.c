#include <weft.h>
#include <xcore/parallel.h>

#include "host/host.h"

/* Each PAR_JOBS counts its jobs' stacks itself. This is the frame below, and the calls to start a
 * thread or to fail. */
WEFT_STACK_WORDS(__weft_run_jobs, 16 + thread_group_add.nstackwords);

void __weft_run_jobs(threadgroup_t group, const struct __weft_job* jobs, unsigned count) {
  unsigned words = 0;
  for (unsigned i = 1; i < count; i++) words += jobs[i].__stack_words + 1;

  const uintptr_t frame = (uintptr_t)__builtin_frame_address(0), heap_top = STATE[STATE_HEAP_TOP];
  if (frame > heap_top && (frame - heap_top) / sizeof(uint32_t) <= words) {
    __weft_fail("the stacks of these jobs do not fit in RAM");
  }

  uint32_t* stack = __builtin_alloca(words * sizeof *stack);
  for (unsigned i = 1; i < count; i++) {
    stack += jobs[i].__stack_words;
    thread_group_add(group, jobs[i].__function, jobs[i].__argument, stack++);
  }
  if (group) thread_group_start(group);
  jobs[0].__function(jobs[0].__argument);
  if (group) thread_group_wait_and_free(group);
}
