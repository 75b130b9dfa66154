/* Assertions that cost one instruction: a failure is an ECALL trap. NDEBUG removes them, and
 * LIBXCORE_XASSERT_IS_ASSERT turns them into assert(). */
#pragma once

#include <xcore/hwtimer.h>

#if defined(NDEBUG)
#define xassert(condition) ((void)0)
#define xassert_not(condition) ((void)0)
#elif defined(LIBXCORE_XASSERT_IS_ASSERT)
#include <assert.h>
#define xassert(condition) assert(condition)
#define xassert_not(condition) assert(!(condition))
#else
#define xassert(condition) __weft_trap_unless(!!(condition))
#define xassert_not(condition) __weft_trap_unless(!(condition))
#endif

#define LIBXCORE_HAS_TIMING_ASSERTIONS
#define xassert_not_after(timestamp) xassert_not(timeafter(get_reference_time(), timestamp))

__WEFT_INLINE void __weft_trap_unless(int __holds) { __WEFT_ASM("ecallf %0", "r"(__holds)); }
