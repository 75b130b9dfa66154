// Keeps all eight threads busy for ever, with loads, stores, branches and multiplies.
#include <xcore/parallel.h>

enum { COUNT = 64 };
unsigned tables[8][COUNT];

static void shuffle_and_sort(void* argument) {
  unsigned* table = argument;
  for (unsigned state = (unsigned)table;;) {
    for (int filled = 0; filled < COUNT; filled++) {
      state = state * 1664525 + 1013904223;
      int place = filled;
      for (; place > 0 && table[place - 1] > state; place--) table[place] = table[place - 1];
      table[place] = state;
    }
  }
}

#define JOB(n) PFUNC(shuffle_and_sort, tables[n])

int main(void) { PAR_FUNCS(JOB(0), JOB(1), JOB(2), JOB(3), JOB(4), JOB(5), JOB(6), JOB(7)); }
