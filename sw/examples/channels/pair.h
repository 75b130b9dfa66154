// What the three channel examples share. Core 1 sends SENT words, and core 0 expects EXPECTED:
// build with different values to see a mismatch trap.
#pragma once

#include <stdio.h>
#include <weft.h>
#include <xcore/chanend.h>

#ifndef SENT
#define SENT 10
#endif
#define EXPECTED 10

static void produce(chanend_t c);
static unsigned consume(chanend_t c);

int main(void) {
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, weft_chanend_id(1 - weft_core_index(), 0));
  weft_barrier();
  if (weft_core_index() == 0) {
    printf("sum %u\n", consume(c));
  } else {
    produce(c);
  }
}
