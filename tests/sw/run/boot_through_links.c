// Each core gets its own start block when the host boots it from empty RAM.
// run: --system pair-5w --boot links
// stdout: core 1 of 2
// stats: /links/0/tokens > 1000
#include <print.h>
#include <weft.h>

int main(void) {
  if (weft_core_index() == 1 && weft_core_count() == 2) printstrln("core 1 of 2");
  weft_barrier();
}
