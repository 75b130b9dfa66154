/* The runtime's side of <weft/protocol.h>. */
#pragma once

#include <stdbool.h>
#include <xcore/chanend.h>

#include "start/state.h"

/* The right to send to the host. Its holder takes no interrupts. */
void __weft_host_acquire(void);
void __weft_host_release(void);

/* For the holder: sends up to WEFT_MAX_TEXT_BYTES bytes. */
void __weft_host_send_text(unsigned kind, const char* text, size_t length);

/* Sends a message of words. */
void __weft_host_request(unsigned kind, const uint32_t* words, size_t count);

/* Prints one short line on standard error and traps, so that the report names the caller. */
_Noreturn void __weft_fail(const char* message);

/* Fails if the main stack has run into the heap or the data. */
void __weft_check_stack(void);
