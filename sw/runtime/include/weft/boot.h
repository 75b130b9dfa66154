/* Booting another core over the fabric. */
#pragma once

#include <weft.h>
#include <xcore/chanend.h>

/* Sends a program to a core that is waiting to boot, and returns when it has been accepted. It is
 * stored at the bottom of RAM and entered there. The far node must have a route back to `c`, and
 * credit on it. A refused image gets no answer. */
__WEFT_EXTERN void weft_boot(chanend_t __c, unsigned __core_id, const uint32_t* __words,
                             size_t __count);
