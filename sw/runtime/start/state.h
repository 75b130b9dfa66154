/* The runtime's own words follow the start block. There, at the bottom of RAM, the trap handler
 * reaches them without a stack or DP, and a stack overflow destroys them last. */
#pragma once

#include <weft/arch.h>
#include <weft/protocol.h>

#define STATE_HOST_END (WEFT_BLOCK_WORDS + 0)    /* sends all messages, and receives input */
#define STATE_BARRIER_END (WEFT_BLOCK_WORDS + 1) /* receives only lone ENDs */
#define STATE_HOST_LOCK \
  (WEFT_BLOCK_WORDS + 2) /* guards sending on the host end; 0 if no lock exists */
#define STATE_HOST_OWNER (WEFT_BLOCK_WORDS + 3) /* 1 + the thread that holds it, or 0 */
#define STATE_TEXTS_SENT (WEFT_BLOCK_WORDS + 4)
#define STATE_HEAP_TOP (WEFT_BLOCK_WORDS + 5) /* the word there holds STACK_GUARD */
#define STATE_TRAP_PC (WEFT_BLOCK_WORDS + 6)
#define STATE_END (WEFT_BLOCK_WORDS + 7)

#define STACK_GUARD 0x57acc0de

#ifndef __ASSEMBLER__
#include <stdint.h>

#define STATE ((volatile uint32_t*)(WEFT_RAM_BASE + WEFT_BLOCK_OFFSET))
#endif
