// On the RTL too, a variable in the Wishbone window is loaded, read and written.
// run: --system wishbone_data.toml
// engines: check
// status: 42
#include <weft/wishbone.h>

WEFT_WISHBONE volatile int values[200] = {[0] = 30, [199] = 10}, cleared;

int main(void) {
  cleared += 2;
  return values[0] + values[199] + cleared;
}
