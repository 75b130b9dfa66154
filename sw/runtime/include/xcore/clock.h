/* Clock blocks, named XS1_CLKBLK_1 and so on. Set the source and divider while one is stopped. */
#pragma once

#include <xs1.h>

typedef resource_t xclock_t;

/* Turns the block on and resets it: stopped, from the reference clock, undivided. */
__WEFT_INLINE void clock_enable(xclock_t __clock) { __WEFT_SETC(__clock, XS1_SETC_INUSE_ON); }
__WEFT_INLINE void clock_disable(xclock_t __clock) { __WEFT_SETC(__clock, XS1_SETC_INUSE_OFF); }

/* Also zeroes the counter of every port on this clock. */
__WEFT_INLINE void clock_start(xclock_t __clock) { __WEFT_SETC(__clock, XS1_SETC_RUN_STARTR); }

/* Waits until the clock is low. */
__WEFT_INLINE void clock_stop(xclock_t __clock) { __WEFT_SETC(__clock, XS1_SETC_RUN_STOPR); }

__WEFT_INLINE void clock_set_source_port(xclock_t __clock, resource_t __port) {
  __WEFT_PUT("setclk", __clock, __port);
}
__WEFT_INLINE void clock_set_source_clk_ref(xclock_t __clock) {
  __WEFT_PUT("setclk", __clock, XS1_CLK_REF);
}
__WEFT_INLINE void clock_set_source_clk_xcore(xclock_t __clock) {
  __WEFT_PUT("setclk", __clock, XS1_CLK_XCORE);
}

/* The output is the source divided by 2 * divide; 0 passes it through. */
__WEFT_INLINE void clock_set_divide(xclock_t __clock, uint8_t __divide) {
  __WEFT_PUT("setd", __clock, __divide);
}

/* A 1-bit port gives the ready-in signal of every port on this clock. */
__WEFT_INLINE void clock_set_ready_src(xclock_t __clock, resource_t __port) {
  __WEFT_PUT("setrdy", __clock, __port);
}
