/* Masks the interrupts of the calling thread. A thread starts with them masked. */
#pragma once

#include <xcore/interrupt_wrappers.h>

__WEFT_INLINE void interrupt_mask_all(void) { __WEFT_ASM("clrsr %0", "n"(XS1_SR_IEBLE_MASK)); }
__WEFT_INLINE void interrupt_unmask_all(void) { __WEFT_ASM("setsr %0", "n"(XS1_SR_IEBLE_MASK)); }
