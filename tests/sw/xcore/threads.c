// thread.h, lock.h and parallel.h.
// cc: -O0 -std=c99
// cc: -O2
// stdout: done
#include <weft.h>
#include <xcore/lock.h>
#include <xcore/parallel.h>

#include "../runtime/check.h"

static uint32_t stacks[7][32];
static lock_t lock;
static volatile unsigned total;

static void add(void* amount) {
  for (int i = 0; i < 10; i++) {
    lock_acquire(lock);
    total += (uintptr_t)amount;
    lock_release(lock);
  }
}

static void own_stacks(void) {
  const threadgroup_t group = thread_group_alloc();
  for (int i = 0; i < 7; i++) thread_group_add(group, add, (void*)1, stack_base(stacks[i], 32));
  CHECK(!thread_group_try_add(group, add, 0, 0) && !xthread_alloc_and_start(add, 0, 0));
  thread_group_start(group);
  thread_group_wait_and_free(group);
  CHECK(total == 70);

  xthread_wait_and_free(xthread_alloc_and_start(add, (void*)2, stack_base(stacks[0], 32)));
  CHECK(total == 90);
  run_async(add, (void*)1, stack_base(stacks[0], 32));
  while (total != 100) continue;

  local_thread_mode_set_bits(thread_mode_fast);
  CHECK(local_thread_mode_get_bits() == thread_mode_fast);
  local_thread_mode_clear_bits(thread_mode_fast);
  CHECK(local_thread_mode_get_bits() == 0);
}

typedef struct {
  int a, b;
} pair_t;
typedef int row_t[2];
static long long mixed;

DECLARE_JOB(nothing, (void));
DECLARE_JOB(many, (void*, const char, long long, pair_t, int[2], double));
DECLARE_JOB(in_step, (synchronizer_t, volatile int*, int));
DECLARE_JOB(nested, (int));
DECLARE_JOB(recurse, (int));

void nothing(void) { add((void*)1); }

void many(void* p, const char c, long long big, pair_t pair, row_t row, double x) {
  mixed = (uintptr_t)p + c + big + pair.b + row[1] + (x == 2.0);
}

void in_step(synchronizer_t sync, volatile int* rounds, int self) {
  for (int round = 1; round <= 3; round++) {
    rounds[self] = round;
    par_jobs_synchronize(sync);
    CHECK(rounds[0] == round && rounds[1] == round && rounds[2] == round);
    par_jobs_synchronize(sync);
  }
}

// Fills a large frame, to show that the stacks of nested jobs do not overlap.
static void fill(void* value) {
  volatile uintptr_t frame[100];
  for (int i = 0; i < 100; i++) frame[i] = (uintptr_t)value;
  for (int i = 0; i < 100; i++) CHECK(frame[i] == (uintptr_t)value);
  add((void*)1);
}

void nested(int base) { PAR_FUNCS(PFUNC(fill, base), PFUNC(fill, base + 1)); }

WEFT_RECURSION_DEPTH(recurse, 4);
void recurse(int depth) {
  if (depth) recurse(depth - 1);
  add((void*)1);
}

int main(void) {
  lock = lock_alloc();
  own_stacks();

  row_t row = {0, 400};
  PAR_JOBS(PJOB(nothing, ()), PJOB(many, ((void*)1, 20, 1LL << 40, (pair_t){0, 5000}, row, 2)));
  CHECK(total == 110 && mixed == (1LL << 40) + 5422);

  int rounds[3];
  PAR_JOBS(PJOB(in_step, (PAR_SYNC, rounds, 0)), PJOB(in_step, (PAR_SYNC, rounds, 1)),
           PJOB(in_step, (PAR_SYNC, rounds, 2)));

  PAR_JOBS(PJOB(nested, (10)), PJOB(nested, (20)), PJOB(nested, (30)), PJOB(recurse, (3)));
  PAR_JOBS(PJOB(nothing, ()));
  CHECK(total == 220);
  lock_free(lock);
  puts("done");
}
