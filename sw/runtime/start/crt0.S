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
        .word WEFT_BLOCK_MAGIC_V2
        .word 0                                 // WEFT_BLOCK_CORE_INDEX
        .word 1                                 // WEFT_BLOCK_CORE_COUNT
        .word 50000000                          // WEFT_BLOCK_REF_HZ
        .word XS1_RAM_BASE + XS1_RAM_SIZE       // WEFT_BLOCK_RAM_END
        .space 4 * (WEFT_BLOCK_HOST_CORE_ID - WEFT_BLOCK_RAM_END - 1)
        .word WEFT_HOST_CORE_ID                 // WEFT_BLOCK_HOST_CORE_ID
        .word 0                                 // WEFT_BLOCK_RELEASE_CYCLES
        .size __weft_block, . - __weft_block

        .globl __weft_state
__weft_state:
        .space 4 * OWN(STATE_HEAP_TOP)
__weft_heap_top:
        .space 4 * (STATE_END - STATE_HEAP_TOP)

// The words of a trap's message. The simulator reads them here if the message cannot get through.
__weft_trap_report:
        .space 4 * WEFT_TRAP_WORDS
#define REPORT_THREAD 0
#define REPORT_ET 1
#define REPORT_ED 2
#define REPORT_SPC 3
#define REPORT_SP 4
#define REPORT_LR 5

// Where the functions of a thread group, and of run_async(), return to.
        .globl __weft_slave_end
        .globl __weft_thread_end
FUNCTION(__weft_slave_end):
        ssync
FUNCTION(__weft_thread_end):
        freet

// Reports a trap to the host. It trusts no register, and leaves SP, LR and r4 to r10 for a backtrace.
        .align XS1_KEP_ALIGNMENT
FUNCTION(__weft_trap):
        set dp, r11
        ldap r11, __weft_state
        ldw r11, r11[OWN(STATE_MAY_RETRY)]
        bf r11, __weft_report_trap
        bu __weft_retry_trap

        .globl __weft_report_trap
FUNCTION(__weft_report_trap):
        ldc r11, 0
        set kep, r11                            // a trap in here halts the thread
        ldap r11, _dp
        set dp, r11
        ldap r11, _cp
        set cp, r11
        ldap r11, __weft_state
        mov r0, r11
        ldw r1, r0[OWN(STATE_HOST_END)]
        bf r1, .Lclock_started                  // this core has no clock block
        bu 1f

        .align XS1_KCALL_ALIGNMENT
        bu __weft_trap

1:      get r11, id
        add r11, r11, 1
        ldw r2, r0[OWN(STATE_HOST_OWNER)]
        eq r2, r2, r11
        bt r2, 1f
        ldw r2, r0[OWN(STATE_HOST_LOCK)]
        bf r2, 1f
        in r2, res[r2]

1:      ldap r11, __weft_trap_report
        mov r1, r11
        get r11, id
        stw r11, r1[REPORT_THREAD]
        get r11, ed
        stw r11, r1[REPORT_ED]
        ldaw r2, sp[0]
        stw r2, r1[REPORT_SP]
        ldaw r2, r1[REPORT_SPC - 1]             // SPC can be read only by storing it at sp[1]
        set sp, r2
        stw spc, sp[1]
        stw lr, sp[REPORT_LR - REPORT_SPC + 1]
        get r11, et
        stw r11, r1[REPORT_ET]                  // last, since it says that the report is complete

        ldap r11, __weft_trap_stack
        set sp, r11
        ldc r0, WEFT_MESSAGE_TRAP
        ldc r2, 4 * WEFT_TRAP_WORDS
        bl __weft_host_send
        ldap r11, __weft_trap_report
        set sp, r11
        ldw lr, sp[REPORT_LR]
        ldw r11, sp[REPORT_SP]
        set sp, r11
        clre
        waiteu

// void __weft_host_send(unsigned kind, const uint32_t* words, size_t bytes)
// It lies here, with the trap handler, because a stack that overflows reaches this code last.
        .globl __weft_host_send
FUNCTION(__weft_host_send):
        ldap r11, __weft_block + 4 * WEFT_BLOCK_HOST_WAY
        ldw r11, r11[0]
        bf r11, __weft_send_whole
        bu __weft_send_past_streams

// The same, as one packet. It needs no stack.
        .globl __weft_send_whole
FUNCTION(__weft_send_whole):
        ldap r11, __weft_block
        ldw r3, r11[WEFT_BLOCK_CORE_INDEX]
        shl r0, r0, WEFT_MESSAGE_KIND_SHIFT
        or r0, r0, r3
        ldap r11, __weft_state
        ldw r3, r11[OWN(STATE_TEXTS_SENT)]
        zext r3, 8
        shl r3, r3, WEFT_MESSAGE_SEQUENCE_SHIFT
        or r0, r0, r3
        ldw r3, r11[OWN(STATE_HOST_END)]
1:      out res[r3], r0
        ldw r0, r1[0]
        add r1, r1, 4
        shr r11, r2, 2
        sub r2, r2, 4
        bt r11, 1b
        zext r2, 2
        byterev r0, r0
        bf r2, 2f
1:      outt res[r3], r0
        shr r0, r0, 8
        sub r2, r2, 1
        bt r2, 1b
2:      outct res[r3], XS1_CT_END
        retsp 0

// fabric/pause.c replaces these.
        .weak __weft_pause_streams
        .weak __weft_let_releases_pass
FUNCTION(__weft_pause_streams):
FUNCTION(__weft_let_releases_pass):
        retsp 0

// fabric/probe.S replaces these in a program that can name a channel end of another core.
        .weak __weft_send_past_streams
        .weak __weft_retry_trap
        .weak __weft_trap_stack
FUNCTION(__weft_send_past_streams):
        bu __weft_send_whole
FUNCTION(__weft_retry_trap):
        bu __weft_report_trap
        .align 4
__weft_trap_stack:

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

// r10 is the address of the start block.
FUNCTION(__weft_reset):
        setsr 1 << WEFT_SR_BURST
        ldc r0, 0                               // RAM outlives a reset
        ldap r11, __weft_trap_report
        stw r0, r11[REPORT_ET]
        ldap r11, __weft_state
        stw r0, r11[OWN(STATE_MAY_RETRY)]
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

        // Take the highest channel ends before anything slow. Where no host starts the cores together,
        // the first one to reach a barrier then finds the others' ends allocated.
        getr r0, XS1_RES_TYPE_CHANEND
        mov r2, r0
1:      mov r1, r2
        getr r2, XS1_RES_TYPE_CHANEND
        bt r2, 1b
        ldap r11, __weft_state
        stw r1, r11[OWN(STATE_BARRIER_END)]
        ldc r2, 1 << XS1_RES_ID_RESNUM_SHIFT
        sub r1, r1, r2                          // the host end
        bu 2f
1:      freer res[r0]
        add r0, r0, r2
2:      lsu r3, r0, r1
        bt r3, 1b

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

        // Move the core table and the arguments above the zeroed data. The heap starts after them.
        ldap r11, _end
        ldw r0, r10[WEFT_BLOCK_CORE_TABLE]
        ldw r1, r10[WEFT_BLOCK_CORE_COUNT]
        ldc r2, WEFT_BLOCK_ARGUMENT_WORDS
        ldw r2, r10[r2]
        add r1, r1, r2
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
