// Fork, barrier, lock and join with all 8 threads, and the pools that GETR draws on.
// status: 0
#include <xcore/lock.h>
#include <xcore/thread.h>

#include "expect.h"

enum { SLAVES = 7, STACK_WORDS = 96, ROUNDS = 3 };

static uint32_t stacks[SLAVES][STACK_WORDS];
static volatile unsigned rounds[SLAVES], order, finished;
static lock_t lock;

static void run_slaves(thread_function_t function, void (*master)(threadgroup_t)) {
  const threadgroup_t group = thread_group_alloc();
  for (unsigned i = 0; i < SLAVES; ++i) {
    thread_group_add(group, function, (void*)i, stack_base(stacks[i], STACK_WORDS));
  }
  EXPECT(__WEFT_GET("getst", group), 0);
  EXPECT(__WEFT_ALLOCATE(WEFT_TYPE_THREAD), 0);
  thread_group_start(group);
  master(group);
  thread_group_wait_and_free(group);
}

static void count_rounds(void* index) {
  for (unsigned round = 0; round < ROUNDS; ++round) {
    spin(30 * (((unsigned)index + round) % SLAVES));
    ++rounds[(unsigned)index];
    __WEFT_ASM("ssync; ssync", );
  }
}

static void check_rounds(threadgroup_t group) {
  for (unsigned round = 1; round <= ROUNDS; ++round) {
    thread_group_start(group);
    for (unsigned i = 0; i < SLAVES; ++i) EXPECT(rounds[i], round);
    thread_group_start(group);
  }
}

// Thread 3 gets there first, and the others queue up from the highest number down.
static void queue_for_lock(void* index) {
  const unsigned number = (unsigned)index + 1;
  if (number != 3) spin(400 - 40 * number);
  lock_acquire(lock);
  if (number == 3) spin(600);
  order = order << 4 | number;
  lock_release(lock);
}

static void trap_if_third(void* index) {
  if ((unsigned)index == 2) catch_traps();
  (void)__WEFT_GET("in", (unsigned)index == 2 ? 0xBAD07 : __weft_reference_timer);
  lock_acquire(lock);
  ++finished;
  lock_release(lock);
}

static void nothing(threadgroup_t group) { (void)group; }

static void exhaust(resource_t (*allocate)(void), unsigned last) {
  resource_t taken[10];
  unsigned count = 0;
  for (resource_t id; (id = allocate()) != 0;) taken[count++] = id;
  EXPECT(taken[count - 1], last);
  __WEFT_ACT("freer", taken[0]);
  EXPECT(allocate(), taken[0]);
  while (count > 0) __WEFT_ACT("freer", taken[--count]);
}

static resource_t thread_alloc(void) { return __WEFT_ALLOCATE(WEFT_TYPE_THREAD); }

int main(void) {
  exhaust(hwtimer_alloc, 0x901);
  exhaust(thread_group_alloc, 0x603);
  exhaust(thread_alloc, 0x704);
  exhaust(lock_alloc, 0x205);  // The runtime keeps the last.
  EXPECT(__WEFT_ALLOCATE(0) | __WEFT_ALLOCATE(6) | __WEFT_ALLOCATE(11), 0);

  lock = lock_alloc();
  run_slaves(count_rounds, check_rounds);
  run_slaves(queue_for_lock, nothing);
  EXPECT(order, 0x3456712);

  // Only the thread that named a bad resource traps: any other would end the run.
  run_slaves(trap_if_third, nothing);
  EXPECT(finished, SLAVES);
  EXPECT(trap_data, 0xBAD07);
  return failures;
}
