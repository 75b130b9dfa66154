// engines: model
// run: --system pair-5w
// status: 0
// stderr: `main` was still running on core 1
// stats: /cycles < 40100000
#include "streams.h"

int main(void) {
  if (!is_last_core()) return 0;
  for (;;) {
    delay_milliseconds(20);
    fputs(".", stderr);
  }
}
