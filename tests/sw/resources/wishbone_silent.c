// After 1,024 cycles of silence, an access to the bus raises LOAD_STORE.
// run: --system wishbone_silent.toml
// status: 0
#include "faulting_load.h"

int main(void) {
  const uint32_t start = get_reference_time();
  expect_faulting_load(WEFT_WISHBONE_BASE);
  EXPECT((get_reference_time() - start) / 512, 1);
  return failures;
}
