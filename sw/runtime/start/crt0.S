// The bottom of RAM: the entry point, the start block, the trap handler, and the part of start-up
// that comes before there is a stack.
#include <xs1.h>

#include "start/state.h"

#define FUNCTION(name) .type name, @function; name

// picolibc's sort calls itself once for every eight halvings of the array.
        .set qsort.maxdepth, 3
        .set qsort_r.maxdepth, 3

        .section .text.start, "ax", @progbits
        .align XS1_KEP_ALIGNMENT
        .globl _start
FUNCTION(_start):
        bu __weft_reset

        .align WEFT_BLOCK_OFFSET
        .type __weft_block, @object
__weft_block:
        .word WEFT_BLOCK_MAGIC_V1
        .word 0                                 // WEFT_BLOCK_CORE_INDEX
        .word 1                                 // WEFT_BLOCK_CORE_COUNT
        .word 50000000                          // WEFT_BLOCK_REF_HZ
        .word XS1_RAM_BASE + XS1_RAM_SIZE       // WEFT_BLOCK_RAM_END
        .space 4 * (STATE_END - WEFT_BLOCK_RAM_END - 1)
        .size __weft_block, . - __weft_block

// A thread keeps its registers when it is freed, so even one that a
// program starts by raw instructions can reach its data and reports its traps.
        .globl __weft_prepare_thread
FUNCTION(__weft_prepare_thread):
        ldap r11, _dp
        set dp, r11
        ldap r11, _cp
        set cp, r11
        ldap r11, __weft_trap
        set kep, r11
        retsp 0

// Where the functions of a thread group, and of run_async(), return to.
        .globl __weft_slave_end
        .globl __weft_thread_end
FUNCTION(__weft_slave_end):
        ssync
FUNCTION(__weft_thread_end):
        freet

// Reports a trap to the host. It trusts no register, and leaves SP, LR and r4 to r10 for a backtrace.
#define OWN(index) (index - WEFT_BLOCK_WORDS)
        .align XS1_KEP_ALIGNMENT
FUNCTION(__weft_trap):
        ldc r11, 0
        set kep, r11                            // a trap in here halts the thread
        ldap r11, __weft_block + 4 * WEFT_BLOCK_WORDS
        mov r0, r11
        ldw r1, r0[OWN(STATE_HOST_END)]
        bf r1, .Lclock_started                  // this core has no clock block

        get r11, id
        add r11, r11, 1
        ldw r2, r0[OWN(STATE_HOST_OWNER)]
        eq r2, r2, r11
        bt r2, 1f
        ldw r2, r0[OWN(STATE_HOST_LOCK)]
        bf r2, 1f
        in r2, res[r2]
1:      ldc r2, WEFT_MESSAGE_TRAP
        outt res[r1], r2
        ldw r2, r0[OWN(STATE_TEXTS_SENT)]
        outt res[r1], r2
        bu .Lreport

        .align XS1_KCALL_ALIGNMENT
        bu __weft_trap
.Lreport:
        ldap r11, __weft_block
        ldw r2, r11[WEFT_BLOCK_CORE_INDEX]
        shr r3, r2, 8
        outt res[r1], r3
        outt res[r1], r2
        get r11, id
        out res[r1], r11
        get r11, et
        out res[r1], r11
        get r11, ed
        out res[r1], r11
        ldaw r3, sp[0]                          // SPC can be read only by storing it at sp[1]
        ldaw r2, r0[OWN(STATE_TRAP_PC) - 1]
        set sp, r2
        stw spc, sp[1]
        ldw r2, sp[1]
        stw lr, sp[1]
        ldw r11, sp[1]
        set sp, r3
        out res[r1], r2
        out res[r1], r3
        out res[r1], r11
        outct res[r1], XS1_CT_END
        clre
        waiteu

// r10 is the address of the start block.
FUNCTION(__weft_reset):
        setsr 1 << WEFT_SR_BURST
        ldap r11, __weft_block + 4 * WEFT_BLOCK_WORDS
        ldc r0, 0                               // RAM outlives a reset
        stw r0, r11[OWN(STATE_HOST_END)]
        stw r0, r11[OWN(STATE_HOST_OWNER)]
        stw r0, r11[OWN(STATE_TEXTS_SENT)]
        bl __weft_prepare_thread
        ldc r0, XS1_CLKBLK_REF
        setc res[r0], XS1_SETC_INUSE_ON
        setc res[r0], XS1_SETC_RUN_STARTR
.Lclock_started:
        clrsr XS1_SR_INK_MASK
        ldc r11, 0
        set kep, r11                            // until there is a channel end to report with
        ldap r11, __weft_block
        mov r10, r11

        // Set the flags of a booted image, the last word of the bitmap first.
        ldw r0, r10[WEFT_BLOCK_FLAG_BITMAP]
        ldw r1, r10[WEFT_BLOCK_FLAG_WORDS]
        ldc r4, WEFT_PS_FLAG
        ldap r11, _start + 62
        add r11, r11, 1                         // sets the flag that bit 31 of word 0 stands for
        bu 3f
1:      sub r1, r1, 1
        ldw r2, r0[r1]
        shl r3, r1, 6
        add r3, r3, r11
        bf r2, 3f
2:      clz r5, r2
        lda16 r3, r3[-r5]
        set ps[r4], r3
        sub r3, r3, 2
        add r5, r5, 1
        shl r2, r2, r5
        bt r2, 2b
3:      bt r1, 1b
        stw r1, r10[WEFT_BLOCK_FLAG_WORDS]      // the bitmap is about to be overwritten

        // Move the core table above the zeroed data. The heap starts after it.
        ldap r11, _end
        ldw r0, r10[WEFT_BLOCK_CORE_TABLE]
        ldw r1, r10[WEFT_BLOCK_CORE_COUNT]
        stw r11, r10[WEFT_BLOCK_CORE_TABLE]
        bf r0, 2f
1:      sub r1, r1, 1
        ldw r2, r0[r1]
        stw r2, r11[r1]
        bt r1, 1b

2:      mov r0, r11
        ldap r11, __bss_start
        ldc r1, 0
        sub r2, r0, r11
        bf r2, 2f
1:      stw r1, r11[0]
        add r11, r11, 4
        sub r2, r2, 4
        bt r2, 1b

        // Run each other thread once.
2:      getr r0, XS1_RES_TYPE_SYNC
        bf r0, 3f
        ldap r11, __weft_slave_end
        mov r2, r11
        ldap r11, __weft_prepare_thread
        bu 2f
1:      init t[r1]:pc, r11
        init t[r1]:lr, r2
2:      getst r1, res[r0]
        bt r1, 1b
        msync res[r0]
        mjoin res[r0]
        freer res[r0]

3:      ldw r0, r10[WEFT_BLOCK_RAM_END]
        sub r0, r0, 4
        set sp, r0
        bl __weft_start
