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

/* Sets one write-to-act bit of an XLINK register and keeps its settings. Returns the value that
 * the register had, or 0 if the switch refuses. */
unsigned __weft_strobe_link(chanend_t c, unsigned reg, unsigned bit);
