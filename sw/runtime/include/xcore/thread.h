/* Hardware threads, on stacks that the caller provides. <xcore/parallel.h> sizes them itself. */
#pragma once

#include <xs1.h>

typedef resource_t threadgroup_t;
typedef resource_t xthread_t;
typedef void (*thread_function_t)(void*);

__WEFT_EXTERN void __weft_declare_stack(void* __lowest, void* __highest);

/* The `stack_base` argument for a word-aligned block of `words` words. The simulator stops a thread
 * that leaves the block. */
__WEFT_INLINE void* stack_base(void* __memory, size_t __words) {
  uint32_t* const __highest = (uint32_t*)__memory + __words - 1;
  __weft_declare_stack(__memory, __highest);
  return __highest;
}

/* ---- Groups: threads that start and finish together ---- */

/* Returns 0 if none is free. Only the thread that allocates a group may use it. */
__WEFT_INLINE threadgroup_t thread_group_alloc(void) { return __WEFT_ALLOCATE(XS1_RES_TYPE_SYNC); }
__WEFT_INLINE void thread_group_free(threadgroup_t __group) { __WEFT_ACT("freer", __group); }

/* When no thread is free, the first returns 0 and the second traps. */
__WEFT_EXTERN int thread_group_try_add(threadgroup_t __group, thread_function_t __function,
                                       void* __argument, void* __stack_base);
__WEFT_EXTERN void thread_group_add(threadgroup_t __group, thread_function_t __function,
                                    void* __argument, void* __stack_base);

__WEFT_INLINE void thread_group_start(threadgroup_t __group) { __WEFT_ACT("msync", __group); }

/* Frees the threads when all have returned. The group is then empty, and can be used again. */
__WEFT_INLINE void thread_group_wait(threadgroup_t __group) { __WEFT_ACT("mjoin", __group); }

__WEFT_INLINE void thread_group_wait_and_free(threadgroup_t __group) {
  thread_group_wait(__group);
  thread_group_free(__group);
}

/* ---- Single threads ---- */

/* Returns 0 if no thread or group is free. */
__WEFT_EXTERN xthread_t xthread_alloc_and_start(thread_function_t __function, void* __argument,
                                                void* __stack_base);
__WEFT_INLINE void xthread_wait_and_free(xthread_t __xthread) {
  thread_group_wait_and_free(__xthread);
}

/* Starts a thread that frees itself when it returns. Traps if none is free. */
__WEFT_EXTERN void run_async(thread_function_t __function, void* __argument, void* __stack_base);

/* ---- Modes ---- */

/* XS1 has no priorities, and Weft keeps the fast bit but ignores it: see weft_become_burst(). */
typedef enum { thread_mode_fast = XS1_SR_FAST_MASK, thread_mode_high_priority = 0 } thread_mode_t;

__WEFT_INLINE void local_thread_mode_set_bits(thread_mode_t __mode) {
  if (__mode & thread_mode_fast) __WEFT_ASM("setsr %0", "n"(XS1_SR_FAST_MASK));
}

__WEFT_INLINE void local_thread_mode_clear_bits(thread_mode_t __mode) {
  if (__mode & thread_mode_fast) __WEFT_ASM("clrsr %0", "n"(XS1_SR_FAST_MASK));
}

__WEFT_INLINE thread_mode_t local_thread_mode_get_bits(void) {
  return (thread_mode_t)__WEFT_STATUS(XS1_SR_FAST_MASK);
}
