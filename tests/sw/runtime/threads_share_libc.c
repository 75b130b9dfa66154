// Eight threads allocate, count and print at once. Every line is longer than a packet.
// stdout: ....................................................................... 1
// stdout: ....................................................................... 1
// stdout: ....................................................................... 1
// stdout: ....................................................................... 1
// stdout: ....................................................................... 1
// stdout: ....................................................................... 1
// stdout: ....................................................................... 1
// stdout: ....................................................................... 1
// stdout: 80 80
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xcore/parallel.h>

static atomic_int added;
static _Atomic long long swapped;

static void work(void* argument) {
  const char id = (uintptr_t)argument;
  int intact = 1;
  errno = id;
  for (int i = 0; i < 10; i++) {
    const size_t size = 4 + (i * id) % 20;
    volatile char* block = memset(malloc(size), id, size);
    atomic_fetch_add(&added, 1);
    long long old = atomic_load(&swapped);
    while (!atomic_compare_exchange_weak(&swapped, &old, old + 1)) continue;
    intact &= block[0] == id && block[size - 1] == id;
    free((void*)block);
  }
  printf("....................................................................... %d\n",
         intact && errno == id);
}

int main(void) {
  PAR_FUNCS(PFUNC(work, 1), PFUNC(work, 2), PFUNC(work, 3), PFUNC(work, 4), PFUNC(work, 5),
            PFUNC(work, 6), PFUNC(work, 7), PFUNC(work, 8));
  printf("%d %lld\n", added, swapped);
}
