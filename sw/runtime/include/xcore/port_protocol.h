/* Ports with ready signals. All the ports named must be enabled, and the clock not yet started.
 * Each call makes the data port buffered. An output drives `initial` until its first transfer. */
#pragma once

#include <xcore/port.h>

/* The direction is set while the port is still on a running clock, as that takes an edge. */
__WEFT_INLINE void __weft_port_attach(port_t __p, int __is_output, uint32_t __initial,
                                      xclock_t __clock) {
  port_set_inout_data(__p);
  port_set_clock(__p, XS1_CLKBLK_REF);
  if (__is_output) {
    /* In every group of the transfer, as the last one is what stays on the pins. */
    for (unsigned __bits = XS1_RES_ID_PORTWIDTH(__p); __bits < 32; __bits *= 2) {
      __initial = (__initial & ((1u << __bits) - 1)) | __initial << __bits;
    }
    port_out(__p, __initial);
    port_sync(__p);
  } else {
    (void)port_in(__p);
  }
  port_set_clock(__p, __clock);
}

__WEFT_INLINE void __weft_port_prepare(port_t __p, int __is_output, uint32_t __initial,
                                       xclock_t __clock) {
  port_set_buffered(__p);
  __weft_port_attach(__p, __is_output, __initial, __clock);
}

__WEFT_INLINE void __weft_port_handshake(port_t __p, port_t __ready_in, port_t __ready_out,
                                         xclock_t __clock) {
  clock_set_ready_src(__clock, __ready_in);
  port_set_ready_handshake(__p);
  port_clear_buffer(__p);
  port_set_out_ready(__ready_out, __p);
}

__WEFT_INLINE void __weft_port_strobed_master(port_t __p, port_t __ready_out) {
  port_set_ready_strobed(__p);
  port_set_master(__p);
  port_clear_buffer(__p);
  port_set_out_ready(__ready_out, __p);
}

__WEFT_INLINE void __weft_port_strobed_slave(port_t __p, port_t __ready_in, xclock_t __clock) {
  clock_set_ready_src(__clock, __ready_in);
  port_set_ready_strobed(__p);
  port_set_slave(__p);
  port_clear_buffer(__p);
}

/* Data moves on the edges where both ready signals are high. */
__WEFT_INLINE void port_protocol_in_handshake(port_t __p, port_t __ready_in, port_t __ready_out,
                                              xclock_t __clock) {
  __weft_port_prepare(__p, 0, 0, __clock);
  __weft_port_handshake(__p, __ready_in, __ready_out, __clock);
}

__WEFT_INLINE void port_protocol_out_handshake(port_t __p, port_t __ready_in, port_t __ready_out,
                                               xclock_t __clock, uint32_t __initial) {
  __weft_port_prepare(__p, 1, __initial, __clock);
  __weft_port_handshake(__p, __ready_in, __ready_out, __clock);
}

/* This side raises `ready_out` while it has room, or data. */
__WEFT_INLINE void port_protocol_in_strobed_master(port_t __p, port_t __ready_out,
                                                   xclock_t __clock) {
  __weft_port_prepare(__p, 0, 0, __clock);
  __weft_port_strobed_master(__p, __ready_out);
}

__WEFT_INLINE void port_protocol_out_strobed_master(port_t __p, port_t __ready_out,
                                                    xclock_t __clock, uint32_t __initial) {
  __weft_port_prepare(__p, 1, __initial, __clock);
  __weft_port_strobed_master(__p, __ready_out);
}

/* Data moves while the other side holds `ready_in` high. */
__WEFT_INLINE void port_protocol_in_strobed_slave(port_t __p, port_t __ready_in, xclock_t __clock) {
  __weft_port_prepare(__p, 0, 0, __clock);
  __weft_port_strobed_slave(__p, __ready_in, __clock);
}

__WEFT_INLINE void port_protocol_out_strobed_slave(port_t __p, port_t __ready_in, xclock_t __clock,
                                                   uint32_t __initial) {
  __weft_port_prepare(__p, 1, __initial, __clock);
  __weft_port_strobed_slave(__p, __ready_in, __clock);
}
