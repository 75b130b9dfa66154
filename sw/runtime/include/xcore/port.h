/* Ports, named XS1_PORT_1A and so on. Outputs change on the falling edge of the port's clock, and
 * inputs are sampled on the rising edge. */
#pragma once

#include <xcore/clock.h>

typedef resource_t port_t;
typedef enum { PORT_UNBUFFERED = 0, PORT_BUFFERED = 1 } port_type_t;

/* A count of the port's clock edges. Only the low 16 bits matter. */
typedef uint32_t port_timestamp_t;
#define PORT_TIMESTAMP_MIN 0
#define PORT_TIMESTAMP_MAX 0xFFFF

/* ---- Set-up ---- */

/* Turns the port on and resets it: an unbuffered input on the reference clock. */
__WEFT_INLINE void port_enable(port_t __p) { __WEFT_SETC(__p, XS1_SETC_INUSE_ON); }
__WEFT_INLINE void port_reset(port_t __p) { port_enable(__p); }
__WEFT_INLINE void port_disable(port_t __p) { __WEFT_SETC(__p, XS1_SETC_INUSE_OFF); }
__WEFT_INLINE void port_set_clock(port_t __p, xclock_t __clock) {
  __WEFT_PUT("setclk", __p, __clock);
}

/* Applies any XS1_SETC_* value, such as XS1_SETC_DRIVE_PULL_UP. */
__WEFT_INLINE void port_write_control_word(port_t __p, uint32_t __word) {
  __WEFT_PUT("setc", __p, __word);
}

/* A buffered port serialises transfers of 4, 8 or 32 bits, lowest bits first. */
__WEFT_INLINE void port_set_buffered(port_t __p) { __WEFT_SETC(__p, XS1_SETC_BUF_BUFFERS); }
__WEFT_INLINE void port_set_unbuffered(port_t __p) { __WEFT_SETC(__p, XS1_SETC_BUF_NOBUFFERS); }
__WEFT_INLINE void port_set_transfer_width(port_t __p, size_t __bits) {
  __WEFT_PUT("settw", __p, __bits);
}

__WEFT_INLINE void port_start_buffered(port_t __p, size_t __transfer_width) {
  port_enable(__p);
  port_set_buffered(__p);
  port_set_transfer_width(__p, __transfer_width);
}

/* A 1-bit port can drive its clock, or the ready-out signal of another port, instead of data. */
__WEFT_INLINE void port_set_inout_data(port_t __p) { __WEFT_SETC(__p, XS1_SETC_PORT_DATAPORT); }
__WEFT_INLINE void port_set_out_clock(port_t __p) { __WEFT_SETC(__p, XS1_SETC_PORT_CLOCKPORT); }

__WEFT_INLINE void port_set_out_ready(port_t __p, port_t __source) {
  __WEFT_PUT("setrdy", __p, __source);
  __WEFT_SETC(__p, XS1_SETC_PORT_READYPORT);
}

__WEFT_INLINE void port_set_invert(port_t __p) { __WEFT_SETC(__p, XS1_SETC_INV_INVERT); }
__WEFT_INLINE void port_set_no_invert(port_t __p) { __WEFT_SETC(__p, XS1_SETC_INV_NOINVERT); }
__WEFT_INLINE void port_set_sample_falling_edge(port_t __p) {
  __WEFT_SETC(__p, XS1_SETC_SDELAY_SDELAY);
}
__WEFT_INLINE void port_set_sample_rising_edge(port_t __p) {
  __WEFT_SETC(__p, XS1_SETC_SDELAY_NOSDELAY);
}

/* Ready signals. <xcore/port_protocol.h> has the usual combinations. */
__WEFT_INLINE void port_set_master(port_t __p) { __WEFT_SETC(__p, XS1_SETC_MS_MASTER); }
__WEFT_INLINE void port_set_slave(port_t __p) { __WEFT_SETC(__p, XS1_SETC_MS_SLAVE); }
__WEFT_INLINE void port_set_no_ready(port_t __p) { __WEFT_SETC(__p, XS1_SETC_RDY_NOREADY); }
__WEFT_INLINE void port_set_ready_strobed(port_t __p) { __WEFT_SETC(__p, XS1_SETC_RDY_STROBED); }
__WEFT_INLINE void port_set_ready_handshake(port_t __p) {
  __WEFT_SETC(__p, XS1_SETC_RDY_HANDSHAKE);
}

/* ---- Times and conditions ---- */

/* The time of the last transfer. After an output, call port_sync() first. */
__WEFT_INLINE port_timestamp_t port_get_trigger_time(port_t __p) {
  return __WEFT_GET("getts", __p);
}

/* The next transfer waits for exactly this count; if it has passed, until the counter wraps. */
__WEFT_INLINE void port_set_trigger_time(port_t __p, port_timestamp_t __time) {
  __WEFT_PUT("setpt", __p, __time);
}
__WEFT_INLINE void port_clear_trigger_time(port_t __p) { __WEFT_ACT("clrpt", __p); }
__WEFT_INLINE int port_time_after(port_timestamp_t __a, port_timestamp_t __b) {
  return porttimeafter(__a, __b);
}

/* A condition lasts until it is cleared or, on a buffered port, until it is first met. */
__WEFT_INLINE void port_set_trigger_value(port_t __p, uint32_t __value) {
  __WEFT_PUT("setd", __p, __value);
}
__WEFT_INLINE void port_clear_trigger_in(port_t __p) { __WEFT_SETC(__p, XS1_SETC_COND_NONE); }

__WEFT_INLINE void port_set_trigger_in_equal(port_t __p, uint32_t __value) {
  port_set_trigger_value(__p, __value);
  __WEFT_SETC(__p, XS1_SETC_COND_EQ);
}

__WEFT_INLINE void port_set_trigger_in_not_equal(port_t __p, uint32_t __value) {
  port_set_trigger_value(__p, __value);
  __WEFT_SETC(__p, XS1_SETC_COND_NEQ);
}

/* ---- Output ---- */

__WEFT_INLINE void port_out(port_t __p, uint32_t __data) { __WEFT_PUT("out", __p, __data); }

/* Returns what is left of `data`. */
__WEFT_INLINE uint32_t port_out_shift_right(port_t __p, uint32_t __data) {
  __asm__ __volatile__("outshr res[%1], %0" : "+r"(__data) : "r"(__p) : "memory");
  return __data;
}

__WEFT_INLINE void port_out_at_time(port_t __p, port_timestamp_t __time, uint32_t __data) {
  port_set_trigger_time(__p, __time);
  port_out(__p, __data);
}

__WEFT_INLINE uint32_t port_out_shift_right_at_time(port_t __p, port_timestamp_t __time,
                                                    uint32_t __data) {
  port_set_trigger_time(__p, __time);
  return port_out_shift_right(__p, __data);
}

/* The next transfer of a buffered port moves only this many bits. */
__WEFT_INLINE void port_set_shift_count(port_t __p, uint32_t __bits) {
  __WEFT_PUT("setpsc", __p, __bits);
}

/* One instruction for a constant 1 to 8, 16, 24 or 32. Any other count takes two, and so needs a
 * port that is already an output: an input would use up the count between them. */
__WEFT_INLINE void port_out_part_word(port_t __p, uint32_t __data, uint32_t __bits) {
  if (__builtin_constant_p(__bits) && __bits - 1 < 32 && (__bits < 8 || __bits % 8 == 0)) {
    __WEFT_ASM("outpw res[%0], %1, %2", "r"(__p), "r"(__data), "i"(__bits));
  } else {
    port_set_shift_count(__p, __bits);
    port_out(__p, __data);
  }
}

/* Waits until the last output has been on the pins for a whole period. */
__WEFT_INLINE void port_sync(port_t __p) { __WEFT_ACT("syncr", __p); }
__WEFT_INLINE void port_clear_buffer(port_t __p) { __WEFT_SETC(__p, XS1_SETC_RUN_CLRBUF); }

/* ---- Input ---- */

/* The pins as they are now, whatever the port's clock and direction. */
__WEFT_INLINE uint32_t port_peek(port_t __p) { return __WEFT_GET("peek", __p); }
__WEFT_INLINE uint32_t port_in(port_t __p) { return __WEFT_GET("in", __p); }

/* Shifts the input into the top of `data`. */
__WEFT_INLINE uint32_t port_in_shift_right(port_t __p, uint32_t __data) {
  __asm__ __volatile__("inshr %0, res[%1]" : "+r"(__data) : "r"(__p) : "memory");
  return __data;
}

__WEFT_INLINE uint32_t port_in_at_time(port_t __p, port_timestamp_t __time) {
  port_set_trigger_time(__p, __time);
  return port_in(__p);
}

__WEFT_INLINE uint32_t port_in_shift_right_at_time(port_t __p, port_timestamp_t __time,
                                                   uint32_t __data) {
  port_set_trigger_time(__p, __time);
  return port_in_shift_right(__p, __data);
}

__WEFT_INLINE uint32_t __weft_port_end_condition(port_t __p, port_type_t __type, uint32_t __input) {
  if (__type == PORT_UNBUFFERED) port_clear_trigger_in(__p);
  return __input;
}

__WEFT_INLINE uint32_t port_in_when_pinseq(port_t __p, port_type_t __type, uint32_t __value) {
  port_set_trigger_in_equal(__p, __value);
  return __weft_port_end_condition(__p, __type, port_in(__p));
}

__WEFT_INLINE uint32_t port_in_when_pinsneq(port_t __p, port_type_t __type, uint32_t __value) {
  port_set_trigger_in_not_equal(__p, __value);
  return __weft_port_end_condition(__p, __type, port_in(__p));
}

__WEFT_INLINE uint32_t port_in_shift_right_when_pinseq(port_t __p, port_type_t __type,
                                                       uint32_t __value, uint32_t __data) {
  port_set_trigger_in_equal(__p, __value);
  return __weft_port_end_condition(__p, __type, port_in_shift_right(__p, __data));
}

__WEFT_INLINE uint32_t port_in_shift_right_when_pinsneq(port_t __p, port_type_t __type,
                                                        uint32_t __value, uint32_t __data) {
  port_set_trigger_in_not_equal(__p, __value);
  return __weft_port_end_condition(__p, __type, port_in_shift_right(__p, __data));
}

/* Returns the number of bits that a buffered port holds. Inputs of them then do not wait. */
__WEFT_INLINE size_t port_endin(port_t __p) { return __WEFT_GET("endin", __p); }

__WEFT_INLINE size_t port_force_input(port_t __p, uint32_t* __data) {
  const size_t __bits = port_endin(__p);
  *__data = port_in(__p);
  return __bits;
}
