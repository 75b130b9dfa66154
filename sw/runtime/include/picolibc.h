/* How picolibc is configured for Weft. Each of its headers includes this one. */
#pragma once

#define __PICOLIBC__ 1
#define __PICOLIBC_MINOR__ 7
#define __PICOLIBC_PATCHLEVEL__ 9
#define __PICOLIBC_VERSION__ "1.7.9"
#define __NEWLIB__ 4
#define __NEWLIB_MINOR__ 3
#define __NEWLIB_PATCHLEVEL__ 0

/* The target, which picolibc does not know. */
#define __IEEE_LITTLE_ENDIAN
#define _HAVE_LONG_DOUBLE
#define _LDBL_EQ_DBL
#define _JBLEN 9 /* r4 to r10, sp and lr */
#define _CLOCKS_PER_SEC_ 1000000
#define __machine_clock_t_defined
#define _CLOCK_T_ unsigned long long /* in 32 bits, microseconds would wrap after 71 minutes */
#define _POSIX_TIMERS 1
#define _POSIX_MONOTONIC_CLOCK 200112L

/* The compiler. */
#define _HAVE_ALIAS_ATTRIBUTE
#define _HAVE_ALLOC_SIZE
#define _HAVE_ATTRIBUTE_ALWAYS_INLINE
#define _HAVE_ATTRIBUTE_GNU_INLINE
#define _HAVE_BUILTIN_ADD_OVERFLOW
#define _HAVE_BUILTIN_ALLOCA
#define _HAVE_BUILTIN_COPYSIGN
#define _HAVE_BUILTIN_CTZ
#define _HAVE_BUILTIN_CTZL
#define _HAVE_BUILTIN_CTZLL
#define _HAVE_BUILTIN_EXPECT
#define _HAVE_BUILTIN_MUL_OVERFLOW
#define _HAVE_COMPLEX
#define _HAVE_FORMAT_ATTRIBUTE
#define _HAVE_INITFINI_ARRAY
#define _HAVE_WEAK_ATTRIBUTE

/* The small variants of stdio, malloc and exit, with all of C99's formats. */
#define TINY_STDIO
#define POSIX_IO
#define _WANT_IO_C99_FORMATS
#define _WANT_IO_LONG_LONG
#define _NANO_MALLOC
#define _LITE_EXIT
#define _PICO_EXIT
#define _MB_LEN_MAX 1

/* The older mathematical functions need no large tables. */
#define __OBSOLETE_MATH_FLOAT 1
#define __OBSOLETE_MATH_DOUBLE 1
#define _WANT_MATH_ERRNO

/* Threads. */
#define _RETARGETABLE_LOCKING
#define __PICOLIBC_ERRNO_FUNCTION __weft_errno
