/* Variables and a heap in memory on the Wishbone bus, for data that does not fit in RAM. */
#pragma once

#include <weft/base.h>

/* Goes on the definition of a global or static variable, and on no other declaration:
 *
 *     WEFT_WISHBONE const short samples[100000] = {...};
 *
 * Each gets a section of its own, since one section cannot hold constants and variables. */
#define WEFT_WISHBONE __attribute__((__section__(".wishbone." __WEFT_STRING(__COUNTER__))))

/* The address after the last of those variables. */
__WEFT_EXTERN char __wishbone_end[];
#define weft_wishbone_end() ((void*)__wishbone_end)

/* Gives malloc the memory from `start` up to `end`, from the first block for which RAM has no
 * room. New blocks then come from there while they fit. Call it before other threads use malloc. A
 * later call replaces what is left of the region. */
__WEFT_EXTERN void weft_extend_heap(void* __start, void* __end);
