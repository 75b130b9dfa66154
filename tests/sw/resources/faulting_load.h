#pragma once

#include "expect.h"

static inline void expect_faulting_load(uint32_t address) {
  uint32_t kept = 0x600D;
  catch_traps();
  EXPECT_TRAP(__asm__ __volatile__("ldw %0, %1[0]" : "+r"(kept) : "r"(address) : "memory"),
              WEFT_ET_LOAD_STORE, address);
  EXPECT(kept, 0x600D);
}
