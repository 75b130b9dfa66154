/* Hardware locks. They are fair and not recursive, and a waiting thread uses no issue slots. */
#pragma once

#include <xs1.h>

typedef resource_t lock_t;

/* Returns 0 if none is free. */
__WEFT_INLINE lock_t lock_alloc(void) { return __WEFT_ALLOCATE(XS1_RES_TYPE_LOCK); }
__WEFT_INLINE void lock_free(lock_t __lock) { __WEFT_ACT("freer", __lock); }
__WEFT_INLINE void lock_acquire(lock_t __lock) { (void)__WEFT_GET("in", __lock); }
__WEFT_INLINE void lock_release(lock_t __lock) { __WEFT_PUT("out", __lock, __lock); }
