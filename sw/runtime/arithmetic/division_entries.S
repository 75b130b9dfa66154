// What `weft cc -mno-div` calls in place of a divide instruction. The operands are on the caller's
// stack from sp[2] on, and the results replace them. Every register but LR is kept.
        .text
        .align 2

        .macro entry name, worker
        .globl \name
        .type \name, @function
        .cc_top \name\().function, \name
\name:
        entsp 6
        stw r0, sp[1]; stw r1, sp[2]; stw r2, sp[3]; stw r3, sp[4]; stw r11, sp[5]
        ldaw r0, sp[6 + 2]
        bl \worker
        ldw r0, sp[1]; ldw r1, sp[2]; ldw r2, sp[3]; ldw r3, sp[4]; ldw r11, sp[5]
        retsp 6
        .cc_bottom \name\().function
        .size \name, . - \name
        .endm

        entry __weft_divs, __weft_divs_operands
        entry __weft_divu, __weft_divu_operands
        entry __weft_ldivu, __weft_ldivu_operands
