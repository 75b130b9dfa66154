/* For programs that check themselves. Each returns `failures` from main. */
#pragma once

#include <print.h>
#include <weft.h>
#include <xcore/chanend.h>
#include <xcore/hwtimer.h>
#include <xcore/port.h>

static int failures;

static __attribute__((noinline)) void expect(int line, uint32_t found, uint32_t wanted) {
  if (found == wanted) return;
  iprintf("line %d: found %#x, but expected %#x\n", line, (unsigned)found, (unsigned)wanted);
  ++failures;
}

#define EXPECT(found, wanted) expect(__LINE__, (uint32_t)(found), (uint32_t)(wanted))

#define SETC(resource, name) weft_set_control(resource, WEFT_SETC_##name)
#define OUTPW(port, data, bits) __WEFT_ASM("outpw res[%0], %1, " #bits, "r"(port), "r"(data))
#define INPW(port, bits) __WEFT_RESULT("inpw %0, res[%1], " #bits, "r"(port))

static inline void spin(unsigned ticks) {
  for (const uint32_t start = get_reference_time(); get_reference_time() - start < ticks;) continue;
}

/* Takes an event if one is ready, and returns its ED, or else 0. Every vector must be
 * `polled_event`. */
uint32_t poll_event(void);
uint32_t wait_event(void);
void polled_event(void);

static inline void arm(resource_t resource) {
  __WEFT_PUT_R11("setv", resource, polled_event);
  __WEFT_ACT("eeu", resource);
}

/* From catch_traps() on, a trap is noted and the calling thread goes on after it. */
void catch_traps(void);
extern volatile uint32_t trap_type, trap_data;

#define EXPECT_TRAP(statement, type, data) \
  do {                                     \
    trap_type = 0;                         \
    statement;                             \
    EXPECT(trap_type, type);               \
    EXPECT(trap_data, data);               \
  } while (0)

// clang-format off
__asm__(".section .dp.data, \"awd\", @progbits\n"
        ".align 4\n"
        "trap_type: .word 0\n"
        "trap_data: .word 0\n"
        ".text\n"
        ".align 2\n"
        ".set poll_event.nstackwords, 0; .set wait_event.nstackwords, 0\n"
        ".set catch_traps.nstackwords, 8\n"
        "poll_event:   setsr 1; clrsr 1; ldc r0, 0; retsp 0\n"
        "wait_event:   waiteu\n"
        "polled_event: get r11, ed; mov r0, r11; retsp 0\n"
        "catch_traps:  ldap r11, note_trap; set kep, r11; retsp 0\n"
        ".align 128\n"
        "note_trap:    extsp 8; stw r0, sp[5]; stw r1, sp[6]; stw r11, sp[7]\n"
        "  get r11, et; stw r11, dp[trap_type]; get r11, ed; stw r11, dp[trap_data]\n"
        /* An instruction that starts with four ones has a second halfword. */
        "  stw spc, sp[1]; ldw r0, sp[1]; ldc r1, 1; ld8u r1, r0[r1]\n"
        "  shr r1, r1, 4; add r1, r1, 1; shr r1, r1, 4; add r1, r1, 1; lda16 r0, r0[r1]\n"
        "  stw r0, sp[1]; ldw spc, sp[1]\n"
        "  ldw r0, sp[5]; ldw r1, sp[6]; ldw r11, sp[7]; ldaw sp, sp[8]; kret\n");
// clang-format on
