// Thread 0 is a burst thread and thread 1 a timed one. With -DPACE=n, thread 2 takes that pace. The
// diagrams show a time at which they all only add.
#include <weft.h>
#include <xcore/parallel.h>

#define ADD(times) __asm__ __volatile__(".rept " #times "\nadd r11, r11, 1\n.endr" : : : "r11")

static volatile int may_start;

DECLARE_JOB(burst, (void));
void burst(void) {
  while (!may_start) continue;
  ADD(400);
}

DECLARE_JOB(timed, (void));
void timed(void) {
  while (!may_start) continue;
  ADD(50);
}

DECLARE_JOB(paced, (void));
void paced(void) {
#ifdef PACE
  weft_set_pace(PACE);
  may_start = 1;
  ADD(100);
#else
  may_start = 1;
#endif
}

int main(void) { PAR_JOBS(PJOB(burst, ()), PJOB(timed, ()), PJOB(paced, ())); }
