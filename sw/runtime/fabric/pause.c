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
