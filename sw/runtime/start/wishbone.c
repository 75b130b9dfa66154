/* Gives the variables in the Wishbone window their first values. No loader reaches the bus, so the
 * core asks the host for them. The linker takes this file into a program that has such variables.
 */
#include <stdint.h>

#include "host/files.h"
#include "host/host.h"

enum { WORDS_AT_ONCE = 128 };

extern uint32_t __wishbone_start[], __wishbone_values_end[], __wishbone_end[];

void __weft_load_wishbone(void) {
  /* The addresses are compared as numbers, since they are not in one array. */
  const uintptr_t start = (uintptr_t)__wishbone_start, end = (uintptr_t)__wishbone_end;
  const uint32_t stored = (uintptr_t)__wishbone_values_end - start;
  uint32_t words[WORDS_AT_ONCE];
  for (uint32_t offset = 0; start + offset < end; offset += sizeof *words) {
    const unsigned index = offset / sizeof *words % WORDS_AT_ONCE;
    if (index == 0 && offset < stored) {
      const file_call_t call = {.operation = WEFT_FILE_WISHBONE,
                                .operands = {offset, sizeof words},
                                .reply = (char*)words};
      if (__weft_call_host(&call) <= 0) __weft_fail("no host gave the Wishbone window its values");
    }
    *(volatile uint32_t*)(start + offset) = offset < stored ? words[index] : 0;
  }
}

static void (*const load_first)(void)
    __attribute__((section(".preinit_array"), used)) = __weft_load_wishbone;
