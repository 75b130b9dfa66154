// engines: model
// run: --system pair-5w --quiet
// status: 0
// stderr: `main` was still running on core 1
// stats: /cycles < 4010000
#include "streams.h"

int main(void) {
  while (is_last_core()) __asm__ volatile("");
}
