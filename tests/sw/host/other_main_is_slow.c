// A `main` that goes on printing is waited for, although it takes longer than a silent one may.
// engines: model
// run: --system pair-5w
// stdout: working
// stdout: working
// stdout: working
// status: 3
// stats: /cycles > 4100000
#include "streams.h"

int main(void) {
  if (!is_last_core()) return 0;
  for (int step = 0; step < 3; step++) {
    delay_milliseconds(20);
    puts("working");
  }
  return 3;
}
