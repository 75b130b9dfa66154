// Every kind of atomic update, from threads that contend for it.
// cc: -O0 -Wall -Werror
// cc: -O2 -Wall -Werror
// engines: model
// stdout: done
#include <stdatomic.h>
#include <xcore/parallel.h>

#include "../runtime/check.h"

enum { ROUNDS = 50, TOTAL = 3 * ROUNDS };

static _Atomic int incremented;
static _Atomic unsigned char byte;
static _Atomic short negative;
static _Atomic long long wide;
static _Atomic float real;
static _Atomic unsigned product = 1;
static int added, swapped, guarded, lock, largest;

DECLARE_JOB(update, (int));
void update(int job) {
  for (int round = 0; round < ROUNDS; round++) {
    incremented++;
    ++byte;
    negative -= 2;
    atomic_fetch_add(&wide, 1LL << 31);
    real += 0.5f;
    product *= 3;
    __sync_add_and_fetch(&added, 1);
    __atomic_fetch_max(&largest, job * round, __ATOMIC_SEQ_CST);
    for (int old = 0; !__sync_bool_compare_and_swap(&swapped, old, old + 1);) old = swapped;
    while (__sync_lock_test_and_set(&lock, 1)) continue;
    guarded++;
    __sync_lock_release(&lock);
    __sync_synchronize();
  }
}

int main(void) {
  PAR_JOBS(PJOB(update, (1)), PJOB(update, (3)), PJOB(update, (2)));
  unsigned power = 1;
  for (int i = 0; i < TOTAL; i++) power *= 3;
  CHECK(incremented == TOTAL && byte == TOTAL && negative == -2 * TOTAL);
  CHECK(wide == (long long)TOTAL << 31 && real == TOTAL / 2 && product == power);
  CHECK(added == TOTAL && swapped == TOTAL && guarded == TOTAL && largest == 3 * (ROUNDS - 1));
  puts("done");
}
