/* Bit operations that are one instruction each. */
#pragma once

#include <weft/base.h>

__WEFT_INLINE unsigned bitrev(unsigned __x) { return __builtin_bitrev(__x); }
__WEFT_INLINE unsigned byterev(unsigned __x) { return __builtin_bswap32(__x); }
__WEFT_INLINE int clz(unsigned __x) { return __x ? __builtin_clz(__x) : 32; }
