/* The part of <xs1.h> that only C and C++ can use. */
#pragma once

#include <weft/base.h>

/* These follow the clock of the system that runs the program, so they are not constants. */
#define XS1_TIMER_HZ __WEFT_BLOCK(WEFT_BLOCK_REF_HZ)
#define XS1_TIMER_KHZ (XS1_TIMER_HZ / 1000u)
#define XS1_TIMER_MHZ (XS1_TIMER_HZ / 1000000u)

typedef resource_t xcore_clock_t;

#define getps(id) __builtin_getps(id)
#define setps(id, value) __builtin_setps(id, value)

/* Whether timer value `a` is later than `b`, and the same for the 16-bit times of ports. */
#define timeafter(a, b) ((int32_t)((uint32_t)(b) - (uint32_t)(a)) < 0)
#define porttimeafter(a, b) ((int16_t)((b) - (a)) < 0)

__WEFT_INLINE unsigned get_logical_core_id(void) { return __builtin_getid(); }
__WEFT_EXTERN unsigned get_local_tile_id(void);

/* Registers of any core's switches. Each call borrows a channel end, and returns 0 if there is none
 * or the switch refuses. */
__WEFT_EXTERN int read_sswitch_reg(unsigned __core_id, unsigned __reg, unsigned* __data);
__WEFT_EXTERN int write_sswitch_reg(unsigned __core_id, unsigned __reg, unsigned __data);
__WEFT_EXTERN int write_sswitch_reg_no_ack(unsigned __core_id, unsigned __reg, unsigned __data);
__WEFT_EXTERN int read_pswitch_reg(unsigned __core_id, unsigned __reg, unsigned* __data);
__WEFT_EXTERN int write_pswitch_reg(unsigned __core_id, unsigned __reg, unsigned __data);
__WEFT_EXTERN int write_pswitch_reg_no_ack(unsigned __core_id, unsigned __reg, unsigned __data);
