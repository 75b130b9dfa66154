// An object that an earlier release made still links with today's code and library.
// cc: stored/library.o
// engines: model
// stdout: 10 call 1
// stdout: 175 call 2
// stdout: 2000000000 call 3
// stdout: 4 call 4
#include <stdio.h>

struct pair {
  int first;
  char name[30];
};
struct pair describe(struct pair pair, long long wide, double scale, int (*next)(int));
extern _Thread_local int per_thread[2];

static int times_ten(int n) { return 10 * n; }

int main(void) {
  per_thread[1] = 7;
  for (int i = 0; i < 4; i++) {
    const struct pair result = describe((struct pair){i, "four"}, 6000000000, 2.5, times_ten);
    printf("%d %s\n", result.first, result.name);
  }
}
