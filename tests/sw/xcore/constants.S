// <xs1.h> from assembly, against the numbers of the XS1 architecture. The status counts the matches.
// engines: model
// status: 13
#include <xs1.h>

#define EXPECT(value, expected) ldc r1, (value) == (expected); zext r1, 1; add r0, r0, r1

        .globl main
main:
        ldc r0, 0
        EXPECT(XS1_PORT_1A, 0x10200)
        EXPECT(XS1_PORT_1L, 0x10B00)
        EXPECT(XS1_PORT_16B, 0x100100)
        EXPECT(XS1_CLKBLK_5, 0x506)
        EXPECT(XS1_RES_TYPE_CLKBLK, 6)
        EXPECT(XS1_SR_INK_MASK, 0x10)
        EXPECT(XS1_SR_IEBLE_SET(0xFF, 0), 0xFD)
        EXPECT(XS1_SETC_VALUE_SET(XS1_SETC_LMODE_SET(XS1_SETC_MODE_LONG, XS1_SETC_LMODE_PIN_DELAY), 3), 0x701F)
        EXPECT(XS1_CHAN_ID_CHANNUM(0x00021F02), 31)
        EXPECT(XS1_XLINK_INTRA_TOKEN_DELAY_SET(0, 2), 0x1000)
        EXPECT(XS1_L_SSWITCH_XLINK_3_NUM, 0x83)
        EXPECT(XS1_DIM9_DIR_SET(0, 5), 0x50)
        EXPECT(XS1_CHAN_ID_NODE(0x12345602), 0x12)
        retsp 0
