// The status of a `main` that is cut off on its way is not known, so the run does not succeed.
// engines: model
// run: --system pair-5w
// run: --system pair-5w --max-cycles 100000
// status: 124
// stderr: `main` was still running on core 1, and was cut off before it could give its status
#include "streams.h"

int main(void) {
  if (is_last_core()) delay_milliseconds(1000);
  return 0;
}
