/* Looks after the system links of the caller's node. Each call borrows a channel end. */
#pragma once

#include <stdbool.h>
#include <weft.h>

#define WEFT_NO_LINK (-1)

/* The lowest enabled link that leads towards a core, or WEFT_NO_LINK, as for one on this node. */
__WEFT_EXTERN int weft_link_towards(unsigned __core_id);

/* The XLINK register, whose bits are WEFT_XLINK_*; 0 if there is no such link. */
__WEFT_EXTERN uint32_t weft_link_status(int __link);

/* Whether the link has met a fault since the last call. It is safe on a live link. */
__WEFT_EXTERN bool weft_link_take_error(int __link);

/* Starts the LRESET handshake, unless it is under way. That closes every route on the link, and
 * loses the packets that are crossing it. */
__WEFT_EXTERN void weft_link_reset(int __link);

/* Writes XLINK at both ends of an idle link, to change its code or gaps, and waits until the change
 * has taken effect. `rx_timeout` is the nodes' RX_TIMEOUT in clocks. No other link may lead to
 * `far_core_id` in its place. */
__WEFT_EXTERN bool weft_link_change(int __link, unsigned __far_core_id, int __far_link,
                                    uint32_t __settings, unsigned __rx_timeout);
