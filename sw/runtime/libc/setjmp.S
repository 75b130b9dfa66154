// A jmp_buf holds r4 to r10, SP and LR.
        .text
        .align 2

        .globl setjmp
        .type setjmp, @function
        .cc_top setjmp.function, setjmp
setjmp:
        stw r4, r0[0]; stw r5, r0[1]; stw r6, r0[2]; stw r7, r0[3]
        stw r8, r0[4]; stw r9, r0[5]; stw r10, r0[6]
        ldaw r1, sp[0]
        stw r1, r0[7]
        stw lr, sp[0]
        ldw r1, sp[0]
        stw r1, r0[8]
        ldc r0, 0
        retsp 0
        .cc_bottom setjmp.function
        .size setjmp, . - setjmp

        .globl longjmp
        .type longjmp, @function
        .set longjmp.nstackwords, 0             // it only gives stack back
        .cc_top longjmp.function, longjmp
longjmp:
        ldw r4, r0[0]; ldw r5, r0[1]; ldw r6, r0[2]; ldw r7, r0[3]
        ldw r8, r0[4]; ldw r9, r0[5]; ldw r10, r0[6]
        ldw r2, r0[7]
        ldw r3, r0[8]
        set sp, r2
        eq r0, r1, 0                            // a value of 0 becomes 1
        add r0, r0, r1
        bau r3
        .cc_bottom longjmp.function
        .size longjmp, . - longjmp
