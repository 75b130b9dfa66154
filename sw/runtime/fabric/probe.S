// What streams.c cannot say in C. No instruction asks whether a channel end is allocated or has a
// route open, but some trap if it is not or has, so streams.c runs with a handler that skips traps.
#include <xs1.h>

#include "start/state.h"

#define FUNCTION(name) .globl name; .type name, @function; name

// The trap handler has no stack of its own on which to call streams.c.
        .bss
        .align 4
        .globl __weft_trap_stack_limit
__weft_trap_stack_limit:
        .space 4 * 40
        .globl __weft_trap_stack
__weft_trap_stack:
        .space 4

// Whoever tries an instruction puts in r11 the address at which to go on if it traps.
        .text
        .align XS1_KEP_ALIGNMENT
FUNCTION(__weft_skip_trap):
        bau r11

// Calls __weft_send_in_parts, and undoes all that its traps do to the thread, which may be in an
// interrupt handler. The instructions for SPC, SSR, SED and ET can use only words 1 to 4 of a frame.
#define SAVED_KEP 5
#define SAVED_SPC 6
#define SAVED_SSR 7
#define SAVED_SED 8
#define FRAME_WORDS 9
FUNCTION(__weft_send_past_streams):
        ldc r11, WEFT_PS_CTRL
        get r3, ps[r11]
        ldc r11, 1 << WEFT_CTRL_PRIV_CHECK
        and r3, r3, r11
        getsr r11, XS1_SR_INK_MASK
        bt r11, 1f
        bf r3, 1f
        bf r0, 2f                               // this thread may not set KEP
        bu __weft_send_whole
2:      retsp 0                                 // NO_MESSAGE

1:      entsp FRAME_WORDS
        stw spc, sp[1]
        stw ssr, sp[2]
        stw sed, sp[3]
        stw et, sp[4]
        ldw r3, sp[1]
        stw r3, sp[SAVED_SPC]
        ldw r3, sp[2]
        stw r3, sp[SAVED_SSR]
        ldw r3, sp[3]
        stw r3, sp[SAVED_SED]

        // What KRET will restore.
        ldap r11, 1f
        stw r11, sp[1]
        getsr r11, 0xFFFF
        stw r11, sp[2]
        get r11, ed
        stw r11, sp[3]

        get r11, kep
        stw r11, sp[SAVED_KEP]
        ldap r11, __weft_skip_trap
        set kep, r11
        bl __weft_send_in_parts
        ldw r11, sp[SAVED_KEP]
        set kep, r11
        ldw spc, sp[1]
        ldw ssr, sp[2]
        ldw sed, sp[3]
        kret

1:      ldw r3, sp[SAVED_SPC]
        stw r3, sp[1]
        ldw r3, sp[SAVED_SSR]
        stw r3, sp[2]
        ldw r3, sp[SAVED_SED]
        stw r3, sp[3]
        ldw spc, sp[1]
        ldw ssr, sp[2]
        ldw sed, sp[3]
        ldw et, sp[4]
        retsp FRAME_WORDS

// A thread traps if it must wait at a channel end where another already waits to output. That other
// may be the runtime with its PAUSE. So after a pause the next trap waits for the message to go, and
// runs its instruction again. A true fault then traps once more, and is reported.
// DP holds the thread's r11, and CP will hold its r0.
FUNCTION(__weft_retry_trap):
        getsr r11, 1 << WEFT_SR_ININT
        bt r11, 1f                              // the trap has overwritten the interrupt's SPC
        set cp, r0
        ldap r11, __weft_state
        ldw r0, r11[OWN(STATE_HOST_OWNER)]
        get r11, id
        add r11, r11, 1
        eq r0, r0, r11
        bt r0, 1f

        ldap r11, __weft_state
        ldw r0, r11[OWN(STATE_HOST_LOCK)]
        in r0, res[r0]
        ldc r0, 0
        stw r0, r11[OWN(STATE_MAY_RETRY)]
        ldaw r0, dp[0]
        stw r0, r11[OWN(STATE_SAVED_R11)]
        ldaw r11, cp[0]
        mov r0, r11
        ldap r11, _dp
        set dp, r11
        ldap r11, _cp
        set cp, r11
        ldap r11, __weft_state
        ldw r11, r11[OWN(STATE_HOST_LOCK)]
        out res[r11], r11
        ldap r11, __weft_state
        ldw r11, r11[OWN(STATE_SAVED_R11)]
        kret
1:      bu __weft_report_trap
