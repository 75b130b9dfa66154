/* The runtime's own words follow the start block. There, at the bottom of RAM, the trap handler
 * reaches them without a stack or DP, and a stack overflow destroys them last. */
#pragma once

#include <weft/arch.h>
#include <weft/protocol.h>

#define STATE_HOST_END (WEFT_BLOCK_WORDS + 0)    /* sends all messages, and receives input */
#define STATE_BARRIER_END (WEFT_BLOCK_WORDS + 1) /* receives only lone ENDs */
#define STATE_HOST_LOCK (WEFT_BLOCK_WORDS + 2)   /* the right to send; 0 if no lock exists */
#define STATE_HOST_OWNER (WEFT_BLOCK_WORDS + WEFT_STATE_HOST_OWNER)
#define STATE_TEXTS_SENT (WEFT_BLOCK_WORDS + WEFT_STATE_TEXTS_SENT)
#define STATE_HEAP_TOP (WEFT_BLOCK_WORDS + 5)  /* the word there holds STACK_GUARD */
#define STATE_MAY_RETRY (WEFT_BLOCK_WORDS + 6) /* not 0 if a pause may have caused a trap */
#define STATE_SAVED_R11 (WEFT_BLOCK_WORDS + 7) /* of the thread that retries */
#define STATE_END (WEFT_BLOCK_WORDS + 8)

/* For assembly: the index from the label __weft_state. */
#define OWN(index) (index - WEFT_BLOCK_WORDS)

#define STACK_GUARD 0x57acc0de

#ifndef __ASSEMBLER__
#include <stdint.h>

#define STATE ((volatile uint32_t*)(WEFT_RAM_BASE + WEFT_BLOCK_OFFSET))
#endif
