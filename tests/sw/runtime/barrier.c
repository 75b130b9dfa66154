// Text printed before a barrier comes before text printed after it, whatever the cores.
// run: --system line-6
// run: --system mesh-3x2 --boot links
// stdout: 5 of 6
// stdout: 4 of 6
// stdout: 3 of 6
// stdout: 2 of 6
// stdout: 1 of 6
// stdout: 0 of 6
#include <stdio.h>
#include <weft.h>

int main(void) {
  for (unsigned turn = weft_core_count(); turn-- > 0;) {
    if (turn == weft_core_index()) printf("%u of %u\n", turn, weft_core_count());
    weft_barrier();
  }
}
