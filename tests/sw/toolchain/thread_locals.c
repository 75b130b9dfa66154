// Each thread has its own copy of a variable whose size only another file knows.
// cc: -O0 thread_locals_definitions.cpp
// cc: -O2 thread_locals_definitions.cpp
// engines: model
// stdout: 10 20 30, 11 21 31
#include <stdio.h>
#include <xcore/parallel.h>

extern _Thread_local int unsized[];
extern _Thread_local struct incomplete größe;
int* member_of(struct incomplete* object);
int last_of_unsized(void);

static int seen[2][3];

DECLARE_JOB(job, (int, synchronizer_t));
void job(int n, synchronizer_t group) {
  unsized[0] = 10 + n;
  unsized[2] += n;
  *member_of(&größe) = 30 + n;
  par_jobs_synchronize(group);
  seen[n][0] = unsized[0];
  seen[n][1] = last_of_unsized();
  seen[n][2] = *member_of(&größe);
}

int main(void) {
  PAR_JOBS(PJOB(job, (0, PAR_SYNC)), PJOB(job, (1, PAR_SYNC)));
  printf("%d %d %d, %d %d %d\n", seen[0][0], seen[0][1], seen[0][2], seen[1][0], seen[1][1],
         seen[1][2]);
}
