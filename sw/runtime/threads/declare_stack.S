// Tells the simulator that the words from r0 to r1 are a stack. It watches every `set sp`, and knows
// this one by the function's name. On hardware the function does nothing.
        .text
        .align 2

        .globl __weft_declare_stack
        .type __weft_declare_stack, @function
        .set __weft_declare_stack.nstackwords, 0
        .cc_top __weft_declare_stack.function, __weft_declare_stack
__weft_declare_stack:
        ldaw r2, sp[0]
        set sp, r2
        retsp 0
        .cc_bottom __weft_declare_stack.function
        .size __weft_declare_stack, . - __weft_declare_stack
