// The program that boot.c sends. It sends its parent a channel end, and then squares each word that
// arrives there. It runs at any address, and needs no runtime.
#include <xs1.h>

        .section .dp.data, "awd", @progbits
        .globl server_image
        .globl server_parent
        .globl server_image_end
        .align 4
server_image:
        ldap r11, server_parent
        ldw r1, r11[0]
        getr r0, XS1_RES_TYPE_CHANEND
        setd res[r0], r1
        mov r1, r0
1:      out res[r0], r1
        outct res[r0], XS1_CT_END
        in r1, res[r0]
        chkct res[r0], XS1_CT_END
        mul r1, r1, r1
        bu 1b

        .align 4
server_parent:
        .word 0
server_image_end:
