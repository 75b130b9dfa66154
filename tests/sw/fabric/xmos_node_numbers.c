// Nodes may have any identifier, and all of them still reach each other and the host.
// run: --system xmos_node_numbers.toml
// stdout: 0000
// stdout: 8000
// stdout: c000
#include <stdio.h>
#include <weft.h>

int main(void) {
  for (unsigned turn = 0; turn < weft_core_count(); turn++) {
    if (turn == weft_core_index()) printf("%04x\n", get_local_tile_id());
    weft_barrier();
  }
}
