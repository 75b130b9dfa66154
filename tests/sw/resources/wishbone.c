// A slow slave pauses only the thread that asked. An error or silence raises LOAD_STORE, and a load
// that faults leaves its register alone.
// run: --system wishbone.toml
// status: 0
#include <xcore/parallel.h>

#include "faulting_load.h"

static volatile uint32_t* const bus = (uint32_t*)WEFT_WISHBONE_BASE;

static void use_bus(void* unused) {
  (void)unused;
  bus[3] = 0x11223344;
  ((volatile uint8_t*)bus)[13] = 0xAA;
  ((volatile uint16_t*)bus)[7] = 0x8001;
  EXPECT(bus[3], 0x8001AA44);
  EXPECT(((volatile int16_t*)bus)[7], -0x7FFF);
  EXPECT(((volatile uint8_t*)bus)[12], 0x44);
}

static void time_some_work(void* ticks) {
  const uint32_t start = get_reference_time();
  for (volatile unsigned i = 0; i < 20; ++i) continue;
  *(uint32_t*)ticks = get_reference_time() - start;
}

int main(void) {
  uint32_t alone, beside_bus;
  weft_become_timed();
  time_some_work(&alone);
  PAR_FUNCS(PFUNC(time_some_work, &beside_bus), PFUNC(use_bus, 0));
  EXPECT(beside_bus - alone + 1 <= 2, 1);  // A tick is two cycles.

  expect_faulting_load(WEFT_WISHBONE_BASE + 64);
  expect_faulting_load(WEFT_WISHBONE_BASE + 2);
  expect_faulting_load(WEFT_RAM_BASE - 4);
  EXPECT_TRAP(bus[16] = 0, WEFT_ET_LOAD_STORE, WEFT_WISHBONE_BASE + 64);
  EXPECT_TRAP(port_enable(XS1_PORT_1B), WEFT_ET_ILLEGAL_RESOURCE, XS1_PORT_1B);
  EXPECT_TRAP(clock_enable(XS1_CLKBLK_REF), WEFT_ET_ILLEGAL_RESOURCE, XS1_CLKBLK_REF);
  return failures;
}
