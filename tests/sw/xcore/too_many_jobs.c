// engines: model
// status: 121
// stderr: no thread is free
#include <xcore/parallel.h>

static void idle(void* unused) {}

int main(void) {
#define JOB PFUNC(idle, 0)
  PAR_FUNCS(JOB, JOB, JOB, JOB, JOB, JOB, JOB, JOB, JOB);
}
