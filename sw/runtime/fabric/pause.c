/* The linker takes this file only if the program's own code can open a stream. */
#include "fabric/pause.h"

#include "host/host.h"

extern char __weft_trap_stack_limit[];
char* const __weft_opens_streams = __weft_trap_stack_limit; /* which brings in probe.S */

void __weft_send_past_streams(unsigned kind, const uint32_t* words, size_t bytes);

void __weft_pause_streams(void) {
  __weft_host_acquire();
  __weft_send_past_streams(NO_MESSAGE, NULL, 0);
  __weft_host_release();
}

/* No timer need be free, so it counts instructions that take every class of thread some cycles. */
void __weft_let_releases_pass(void) {
  enum { LEAST_CYCLES_A_ROUND = 4 * WEFT_PACED_WAIT_CYCLES + 2 };
  const chanend_t c = STATE[STATE_BARRIER_END];
  for (int left = STATE[WEFT_BLOCK_RELEASE_CYCLES]; left > 0; left -= LEAST_CYCLES_A_ROUND) {
    __asm__ volatile("getd r11, res[%0]; getd r11, res[%0]; getd r11, res[%0]; getd r11, res[%0]"
                     :
                     : "r"(c)
                     : "r11");
  }
}
