/* The runtime's side of <weft/protocol.h>. */
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <xcore/chanend.h>

#include "start/state.h"

/* The right to send to the host. Its holder takes no interrupts. */
void __weft_host_acquire(void);
void __weft_host_release(void);

/* For the holder: sends a message that has the first `bytes` bytes of `words`, which go highest
 * byte first. The first call pauses this core's streams if they are in the way, and the second
 * waits. */
void __weft_host_send(unsigned kind, const uint32_t* words, size_t bytes);
void __weft_send_whole(unsigned kind, const uint32_t* words, size_t bytes);

/* In place of a kind of message: only pause the streams, and in every direction. */
enum { NO_MESSAGE = 0 };

/* Takes the right, sends a message of words, and gives the right back. */
void __weft_host_request(unsigned kind, const uint32_t* words, size_t count);

/* Text of any length. The first call takes the right to send, and the last keeps it. The second is
 * the `put` of a FILE. */
void __weft_host_begin_text(unsigned kind);
int __weft_host_put(char c, FILE* stream);
void __weft_host_end_text(void);

/* Whether the coming exit is core 0's return from `main`. */
extern bool __weft_main_has_returned;

/* Where `main` returns to on any other core. It reports a failure, and frees the thread. */
_Noreturn void __weft_leave_main(int status);

/* Prints one short line on standard error and traps, so that the report names the caller. */
_Noreturn void __weft_fail(const char* message);

/* Fails if the main stack has run into the heap or the data. */
void __weft_check_stack(void);
