/* Requests to the hardware servers of the fabric. `c` is already aimed at the server. */
#pragma once

#include <stdbool.h>

#include "fabric/address.h"

/* Sends the three tokens that say where a reply goes. */
void __weft_send_return_address(chanend_t c, chanend_t reply_end);

/* Takes the first token of a reply, and all of a refusal. */
bool __weft_reply_is_ack(chanend_t c);

bool __weft_read_register(chanend_t c, unsigned reg, unsigned* value);
bool __weft_write_register(chanend_t c, unsigned reg, unsigned value, bool wants_reply);

/* What to write to XLINK to set one write-to-act bit and keep the settings. LRESET reads 1 during
 * recovery, and writing that back would start recovery again. */
static inline unsigned xlink_with(unsigned xlink, unsigned bit) {
  return (xlink & ~(1u << WEFT_XLINK_LRESET)) | 1u << bit;
}
