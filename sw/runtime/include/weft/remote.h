/* The RAM of another core, through its hardware memory server. That core must have called
 * weft_allow_remote(1). Each call borrows a channel end, and returns false if none is free or the
 * server refuses: an address outside RAM, or a word that is not aligned. Any number of threads and
 * cores may call these at once. They take turns, with interrupts masked. A block may move in
 * several pieces, between which another core's request can come. */
#pragma once

#include <stdbool.h>
#include <weft.h>

__WEFT_EXTERN bool weft_remote_read_word(unsigned __core, const volatile void* __address,
                                         uint32_t* __value);
__WEFT_EXTERN bool weft_remote_write_word(unsigned __core, volatile void* __address,
                                          uint32_t __value);

__WEFT_EXTERN bool weft_remote_read(unsigned __core, const volatile void* __address, void* __data,
                                    size_t __size);
__WEFT_EXTERN bool weft_remote_write(unsigned __core, volatile void* __address, const void* __data,
                                     size_t __size);
