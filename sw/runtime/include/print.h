/* XMOS's printing calls. Each returns the number of characters printed. */
#pragma once

#include <weft/base.h>

__WEFT_EXTERN int iprintf(const char* __format, ...);

#define __WEFT_PRINTERS(name, type, format)                                        \
  __WEFT_INLINE int print##name(type __value) { return iprintf(format, __value); } \
  __WEFT_INLINE int print##name##ln(type __value) { return iprintf(format "\n", __value); }

/* printchar, printcharln, printstr, printstrln and so on. */
__WEFT_PRINTERS(char, char, "%c")
__WEFT_PRINTERS(str, const char*, "%s")
__WEFT_PRINTERS(int, int, "%d")
__WEFT_PRINTERS(uint, unsigned, "%u")
__WEFT_PRINTERS(hex, unsigned, "%X")
__WEFT_PRINTERS(llong, long long, "%lld")
__WEFT_PRINTERS(ullong, unsigned long long, "%llu")
__WEFT_PRINTERS(llonghex, unsigned long long, "%llX")
