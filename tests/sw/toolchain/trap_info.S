// The report of a trap shows the message that .trap_info has for its address.
// engines: model
// status: 121
// stderr: index out of bounds
        .globl main
main:   ldc r0, 0
check:  ecallf r0

        .section .trap_info, "", @progbits
1:      .word 2f - 1b, 1, check, message
2:
        .section .trap_info_str, "MS", @progbits
message:
        .asciiz "index out of bounds"
