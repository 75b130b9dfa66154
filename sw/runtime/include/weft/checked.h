/* A channel that delivers each message once, intact and in order, over links that have faults.
 * Every packet has a sequence number and a CRC, and is sent again until it is acknowledged.
 *
 * Either side may send, but only one at a time: the two must agree on whose turn it is. */
#pragma once

#include <stdbool.h>
#include <weft/link.h>
#include <xcore/chanend.h>
#include <xcore/hwtimer.h>

/* A packet and an acknowledgement must fit in the buffer of a link together. */
#define WEFT_CHECKED_MAX_BYTES 64

typedef struct {
  chanend_t end;
  hwtimer_t timer;
  uint32_t timeout;
  int link; /* reset after repeated timeouts; set it to WEFT_NO_LINK to prevent that */
  uint8_t sent, received;

  /* Counts, for the program to read. */
  unsigned retries, damaged_packets, link_errors, link_resets;
} weft_checked_t;

/* `end` already has its destination, and is used for nothing else. `timeout` is in timer ticks, and
 * must exceed a round trip and the time that the other side may take to start receiving. Returns
 * false if no timer is free. */
__WEFT_EXTERN bool weft_checked_open(weft_checked_t* __channel, chanend_t __end,
                                     uint32_t __timeout);

/* Returns when the other side has the message. Traps if it is too long. */
__WEFT_EXTERN void weft_checked_send(weft_checked_t* __channel, const void* __data, size_t __size);

/* Returns the size of the next message. Traps if that is more than `capacity`. */
__WEFT_EXTERN size_t weft_checked_receive(weft_checked_t* __channel, void* __data,
                                          size_t __capacity);

/* The last acknowledgement can be lost too. So this answers repeats until `quiet` ticks pass
 * without one, and then frees the timer. The channel end stays allocated. */
__WEFT_EXTERN void weft_checked_close(weft_checked_t* __channel, uint32_t __quiet);
