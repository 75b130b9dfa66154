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

/* ---- Setting up clock blocks and ports, all of which must be enabled ---- */

__WEFT_EXTERN void start_clock(xcore_clock_t __clock);
__WEFT_EXTERN void stop_clock(xcore_clock_t __clock);

/* A stopped block's source: a 1-bit port, or the reference or the core clock divided by 2 * divide.
 * The reference clock is not divided if that is 0. */
__WEFT_EXTERN void configure_clock_src(xcore_clock_t __clock, resource_t __source);
__WEFT_EXTERN void configure_clock_ref(xcore_clock_t __clock, unsigned char __divide);
__WEFT_EXTERN void configure_clock_xcore(xcore_clock_t __clock, unsigned char __divide);

/* A rate of a / b MHz, or the nearest above or below it. Each traps if there is no such rate. */
__WEFT_EXTERN void configure_clock_rate(xcore_clock_t __clock, unsigned __a, unsigned __b);
__WEFT_EXTERN void configure_clock_rate_at_least(xcore_clock_t __clock, unsigned __a, unsigned __b);
__WEFT_EXTERN void configure_clock_rate_at_most(xcore_clock_t __clock, unsigned __a, unsigned __b);

/* Ports without ready signals, buffered or not. An output drives `initial` until its first
 * transfer. */
__WEFT_EXTERN void configure_port_clock_output(resource_t __p, xcore_clock_t __clock);
__WEFT_EXTERN void configure_in_port(resource_t __p, xcore_clock_t __clock);
__WEFT_EXTERN void configure_out_port(resource_t __p, xcore_clock_t __clock, unsigned __initial);
#define configure_in_port_no_ready configure_in_port
#define configure_out_port_no_ready configure_out_port

/* As the calls of <xcore/port_protocol.h>. */
__WEFT_EXTERN void configure_in_port_handshake(resource_t __p, resource_t __ready_in,
                                               resource_t __ready_out, xcore_clock_t __clock);
__WEFT_EXTERN void configure_out_port_handshake(resource_t __p, resource_t __ready_in,
                                                resource_t __ready_out, xcore_clock_t __clock,
                                                unsigned __initial);
__WEFT_EXTERN void configure_in_port_strobed_master(resource_t __p, resource_t __ready_out,
                                                    xcore_clock_t __clock);
__WEFT_EXTERN void configure_out_port_strobed_master(resource_t __p, resource_t __ready_out,
                                                     xcore_clock_t __clock, unsigned __initial);
__WEFT_EXTERN void configure_in_port_strobed_slave(resource_t __p, resource_t __ready_in,
                                                   xcore_clock_t __clock);
__WEFT_EXTERN void configure_out_port_strobed_slave(resource_t __p, resource_t __ready_in,
                                                    xcore_clock_t __clock, unsigned __initial);
