#include <weft.h>
#include <xcore/parallel.h>

#include "host/host.h"
#include "threads/thread.h"

/* Each PAR_JOBS counts its jobs' stacks itself. This is the frame below, a guard word for each
 * other thread, and the calls to start a thread or to fail. */
WEFT_STACK_WORDS(__weft_run_jobs, 24 + __weft_add_thread.nstackwords);

/* The simulator sees a stack overflow as it happens. On a board it shows only in the word under the
 * job's stack, which is checked when the jobs have finished or the program exits. The jobs
 * themselves do nothing for it, so their timing is their own. */
static const volatile uint32_t* volatile guards[WEFT_MAX_THREADS];

static void check_guard(const volatile uint32_t* guard) {
  if (*guard != STACK_GUARD) __weft_fail("stack overflow: a job has left its stack");
}

static __attribute__((destructor)) void check_running_jobs(void) {
  for (unsigned thread = 0; thread < WEFT_MAX_THREADS; thread++) {
    /* A parent may be just giving its jobs' stacks up. */
    const volatile uint32_t* const guard = guards[thread];
    if (guard && *guard != STACK_GUARD && guards[thread] == guard) check_guard(guard);
  }
}

/* The words of a job's stack: the guard, its frames, and the word in which the first saves LR. */
static unsigned words_of(const struct __weft_job* job) { return job->__stack_words + 2; }

void __weft_run_jobs(threadgroup_t group, const struct __weft_job* jobs, unsigned count) {
  unsigned words = 0;
  for (unsigned i = 1; i < count; i++) words += words_of(&jobs[i]);

  const uintptr_t frame = (uintptr_t)__builtin_frame_address(0), heap_top = STATE[STATE_HEAP_TOP];
  if (frame > heap_top && (frame - heap_top) / sizeof(uint32_t) <= words) {
    __weft_fail("the stacks of these jobs do not fit in RAM");
  }

  uint32_t* const stacks = __builtin_alloca(words * sizeof *stacks);
  uint32_t* guard = stacks;
  for (unsigned i = 1; i < count; guard += words_of(&jobs[i++])) {
    *guard = STACK_GUARD;
    const unsigned thread = __weft_add_thread(group, jobs[i].__function, jobs[i].__argument,
                                              stack_base(guard + 1, words_of(&jobs[i]) - 1));
    guards[thread] = guard;
  }
  if (group) thread_group_start(group);
  jobs[0].__function(jobs[0].__argument);
  if (!group) return;
  thread_group_wait_and_free(group);

  guard = stacks;
  for (unsigned i = 1; i < count; guard += words_of(&jobs[i++])) check_guard(guard);
  for (unsigned thread = 0; thread < WEFT_MAX_THREADS; thread++) {
    const volatile uint32_t* const other = guards[thread];
    if (other >= stacks && other < guard) guards[thread] = NULL;
  }
}
