// uart_read() only chooses between two functions of uart_receive.c. In C it would call them, and
// neither a fast line nor a slow one has time for a second frame.
        .text
        .align 2

        .globl uart_read
        .type uart_read, @function
        .cc_top uart_read.function, uart_read
uart_read:
        ldw r1, r0[1]                           // the receiver or the time of a bit
        ldw r0, r0[0]                           // the port
        shr r2, r1, 16
        eq r2, r2, 1                            // Only an address in RAM has that high half.
        bf r2, __weft_uart_sample_byte
        bu __weft_uart_take_byte
        .cc_bottom uart_read.function
        .size uart_read, . - uart_read
