// The first status that is not 0 counts, before or after core 0 returns. No text is cut off.
// cc: -DCORE_0_WAITS=100 -DCORE_1_WAITS=0 -DCORE_0_GIVES=0
// cc: -DCORE_0_WAITS=100 -DCORE_1_WAITS=0 -DCORE_0_GIVES=4
// cc: -DCORE_0_WAITS=0 -DCORE_1_WAITS=100 -DCORE_0_GIVES=0
// engines: model rtl check
// run: --system pair-5w
// stdout: done
// stdout: done
// status: 3
#include "streams.h"

int main(void) {
  delay_microseconds(is_last_core() ? CORE_1_WAITS : CORE_0_WAITS);
  puts("done");
  return is_last_core() ? 3 : CORE_0_GIVES;
}
