// Threads of every core read and write each other's RAM and switches, and print, all at once. The
// three systems take the three ways in which the runtime keeps that from deadlock.
// cc: -O2
// engines: model
// run: --system pair-5w
// run: --system mesh-2x2
// run: --system line-12
// stdout: done
#include <string.h>
#include <weft/remote.h>
#include <xcore/parallel.h>

#include "check.h"

#ifndef ROUNDS
#define ROUNDS 12
#endif
enum { THREADS = 4, BYTES = 301 };

static uint8_t table[BYTES], written[BYTES], copies[THREADS][BYTES];

static void work(void* argument) {
  const unsigned thread = (uintptr_t)argument, self = weft_core_index(), cores = weft_core_count();
  for (unsigned round = 0; round < ROUNDS; round++) {
    const unsigned other = (self + 1 + (round + thread) % (cores - 1)) % cores;
    uint8_t* const copy = copies[thread];
    unsigned id;
    CHECK(weft_remote_read(other, table + 1, copy + 1, BYTES - 1));
    CHECK(copy[1] == (uint8_t)(other + 1) && copy[BYTES - 1] == (uint8_t)(other + BYTES - 1));
    CHECK(weft_remote_write(other, written + 1, copy + 1, BYTES - 1));
    CHECK(read_sswitch_reg(weft_tile_id(other), WEFT_SWITCH_NODE_ID, &id));
    CHECK(id == weft_tile_id(other));
    fputc('.', stderr);
  }
}

int main(void) {
  for (unsigned i = 0; i < BYTES; i++) table[i] = weft_core_index() + i;
  weft_allow_remote(1);
  weft_barrier();
  PAR_FUNCS(PFUNC(work, 0), PFUNC(work, 1), PFUNC(work, 2), PFUNC(work, 3));

  // A block that runs past the end of RAM changes nothing, even where it goes in pieces. It would
  // overwrite the stack of `main`.
  CHECK(!weft_remote_write(0, (char*)WEFT_RAM_BASE + WEFT_MAX_RAM_BYTES - 100, table, BYTES));
  weft_barrier();
  CHECK(memcmp(written + 1, table + 1, BYTES - 1) == 0);
  weft_barrier();
  if (weft_core_index() == 0) puts("done");
}
