// What a board can see: the word under a job's stack has changed when the jobs end, or at exit.
// cc: -DEXITS=0
// cc: -DEXITS=1
// engines: model
// status: 121
// stderr: stack overflow: a job has left its stack
#include <stdlib.h>
#include <xcore/parallel.h>

static volatile int done;

static void first(void* unused) {
  while (!done) continue;
  if (EXITS) exit(0);
}

// It has no frame, so its stack is one word. It does not move sp, which the simulator would see.
static void writes_below(void* unused) {
  __asm__ volatile("ldaw r0, sp[0]; sub r0, r0, 4; stw r0, r0[0]" : : : "r0", "memory");
  done = 1;
}

int main(void) { PAR_FUNCS(PFUNC(first, 0), PFUNC(writes_below, 0)); }
