// The rounding, addition and multiplication of doubles. Most of the time of <math.h> goes here, and
// the compiler's code for them takes half as long again. binary.h describes an unpacked number, and
// double.c has the rare cases.
        .text
        .align 2

#define FUNCTION(name) .globl name; .type name, @function; .cc_top name.function, name; name:
#define END(name) .cc_bottom name.function; .size name, . - name

// r0: the sign. r1: the exponent. r3:r2: the significand. The result is r1:r0.
FUNCTION(__weft_round_double)
        clz r11, r3
        bf r11, .Lnormalised
        bf r3, .Lonly_low_word
.Lnormalise:
        sub r1, r1, r11
        stw r0, sp[0]
        ldc r0, 32; sub r0, r0, r11; shr r0, r2, r0
        shl r3, r3, r11; or r3, r3, r0; shl r2, r2, r11
        ldw r0, sp[0]
.Lnormalised:
        sub r1, r1, 1                           // the leading bit of the significand adds it again
        ldc r11, 2046; lsu r11, r1, r11
        bf r11, .Lout_of_range
        shl r1, r1, 16; shl r1, r1, 4; add r1, r1, r0

        // Multiplying by 2^21 shifts right by 11, and leaves the dropped bits in r2.
        ldc r0, 0
        ldc r11, 32; shl r11, r11, 16
        lmul r0, r2, r2, r11, r0, r0
        maccu r1, r0, r3, r11

        // Just under a half, and the last bit kept, make those carry if they should round up.
        mkmsk r3, 32; shr r3, r3, 1
        ladd r2, r3, r2, r3, r0
        ldc r11, 0
        ladd r2, r0, r0, r11, r2
        add r1, r1, r2
        retsp 0

.Lonly_low_word:
        sub r1, r1, r11
        mov r3, r2; ldc r2, 0
        clz r11, r3
        bt r3, .Lnormalise
        mov r1, r0; ldc r0, 0
        retsp 0
.Lout_of_range:
        bu __weft_round_double_out_of_range
END(__weft_round_double)

#define SAVE extsp 3; stw r7, sp[0]; stw r4, sp[1]; stw r5, sp[2]; stw r6, sp[3]
#define RESTORE ldw r7, sp[0]; ldw r4, sp[1]; ldw r5, sp[2]; ldw r6, sp[3]; ldaw sp, sp[3]

// Adds r1:r0 and r3:r2.
FUNCTION(__adddf3)
        SAVE
        xor r6, r1, r3; ashr r6, r6, 32         // r6: whether the signs differ

        // The larger goes to r4:r0 and the smaller to r5:r2, with the signs shifted out of the high
        // words. r1 keeps the sign of the larger.
        shl r4, r1, 1; shl r5, r3, 1
        lsu r11, r0, r2
        lsub r11, r7, r4, r5, r11
        bf r11, .Lordered
        mov r1, r3; mov r5, r4; shl r4, r1, 1
        mov r11, r0; mov r0, r2; mov r2, r11
.Lordered:
        ldc r11, 21
        shr r3, r4, r11; zext r4, r11           // r3: the larger's exponent
        shr r7, r5, r11; zext r5, r11           // r7: the smaller's
        ldc r11, 2047; eq r11, r3, r11
        bt r11, .Lnot_finite

        ldc r11, 32; shl r11, r11, 16           // the leading bit
        bf r7, .Lsubnormal
        or r5, r5, r11
.Llarger_is_normal:
        or r4, r4, r11
.Lunpacked:
        // Both move up 8 bits, which puts the leading one 3 below the top.
        shr r11, r0, 24; shl r0, r0, 8; shl r4, r4, 7; or r4, r4, r11
        shr r11, r2, 24; shl r2, r2, 8; shl r5, r5, 7; or r5, r5, r11

        // The smaller moves down by r7, with a sticky bit. From 64 on, it is too small to matter.
        sub r7, r3, r7
        shr r11, r7, 5
        bf r11, .Lwithin_a_word
        eq r11, r2, 0; eq r11, r11, 0
        or r2, r5, r11; ldc r5, 0
        ldc r11, 32; sub r7, r7, r11
.Lwithin_a_word:
        mkmsk r11, r7; and r11, r11, r2
        bf r11, .Lshift
        ldc r11, 1; shl r11, r11, r7; or r2, r2, r11
.Lshift:
        ldc r11, 32; sub r11, r11, r7; shl r11, r5, r11
        shr r2, r2, r7; or r2, r2, r11; shr r5, r5, r7

        ldc r11, 0
        bt r6, .Lsubtract
        ladd r7, r2, r0, r2, r11
        ladd r7, r5, r4, r5, r7
.Lround:
        ldc r0, 0x8000; shl r0, r0, 16; and r0, r0, r1
        add r1, r3, 3
        mov r3, r5
        RESTORE
        bu __weft_round_double

.Lsubtract:
        lsub r7, r2, r0, r2, r11
        lsub r7, r5, r4, r5, r7
        or r7, r2, r5
        bt r7, .Lround
        ldc r1, 0                               // x - x is +0
        bu .Lround

.Lsubnormal:                                    // no leading bit, and the scale of exponent 1
        ldc r7, 1
        bt r3, .Llarger_is_normal
        ldc r3, 1
        bu .Lunpacked

.Lnot_finite:                                   // the larger, unless that or the sum is not a number
        eq r7, r7, r3; and r7, r7, r6
        or r7, r7, r4; or r7, r7, r0
        bf r7, .Lreturn
        ldc r0, 0
        ldc r1, 0x7ff8; shl r1, r1, 16
.Lreturn:
        RESTORE
        retsp 0
END(__adddf3)

// Extended by its top bit, an exponent of all zeros or all ones is 0 or -1.
#define UNLESS_NORMAL(high_word, label) \
        shl r11, high_word, 1; ashr r11, r11, 16; ashr r11, r11, 5; \
        add r11, r11, 1; shr r11, r11, 1; bf r11, label

FUNCTION(__divdf3)
        UNLESS_NORMAL(r1, .Ldivide_others)
        UNLESS_NORMAL(r3, .Ldivide_others)
        bu __weft_divide_normal
.Ldivide_others:
        bu __weft_divide_others
END(__divdf3)

FUNCTION(__muldf3)
        UNLESS_NORMAL(r1, .Lmultiply_others)
        UNLESS_NORMAL(r3, .Lmultiply_others)
        bu __weft_multiply_normal
.Lmultiply_others:
        bu __weft_multiply_others
END(__muldf3)

// Multiplies r1:r0 by r3:r2.
FUNCTION(__weft_multiply_normal)
        SAVE
        xor r4, r1, r3                          // r4: the sign
        ldc r11, 21
        shl r5, r1, 1; shr r5, r5, r11
        shl r6, r3, 1; shr r6, r6, r11
        add r5, r5, r6                          // r5: the sum of the exponents

        // Each significand moves up 11 bits to the top, and gets its leading bit.
        ldc r6, 2048; ldc r7, 0
        lmul r11, r0, r0, r6, r7, r7; lmul r11, r1, r1, r6, r11, r7
        lmul r11, r2, r2, r6, r7, r7; lmul r11, r3, r3, r6, r11, r7
        ldc r6, 0x8000; shl r6, r6, 16
        or r1, r1, r6; or r3, r3, r6; and r4, r4, r6

        // The product is r3:r2:r11:r6, and its lower half becomes the sticky bit.
        lmul r11, r6, r0, r2, r7, r7
        lmul r2, r11, r1, r2, r11, r7
        lmul r0, r11, r0, r3, r11, r7
        lmul r3, r2, r1, r3, r2, r0
        or r6, r6, r11; lsu r6, r7, r6; or r2, r2, r6

        mov r0, r4
        ldc r1, 1022; sub r1, r5, r1            // the bias, less 1 as the product may reach 2
        RESTORE
        bu __weft_round_double
END(__weft_multiply_normal)
