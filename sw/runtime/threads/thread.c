#include "threads/thread.h"

#include "host/host.h"

void __weft_slave_end(void);
void __weft_thread_end(void);

/* Replaces the one in fabric/streams.c. */
bool __weft_starts_threads = true;

/* DP and CP are set again in case the thread's last user moved them. */
static void prepare(resource_t thread, thread_function_t function, void* argument, void* stack,
                    void (*end)(void)) {
  __asm__ volatile(
      "init t[%0]:pc, %1; set t[%0]:r0, %2; init t[%0]:sp, %3; init t[%0]:lr, %4\n"
      "ldaw r11, dp[0]; init t[%0]:dp, r11\n"
      "ldaw r11, cp[0]; init t[%0]:cp, r11"
      :
      : "r"(thread), "r"(function), "r"(argument), "r"(stack), "r"(end)
      : "r11", "memory");
}

int thread_group_try_add(threadgroup_t group, thread_function_t function, void* argument,
                         void* stack) {
  const resource_t thread = __WEFT_GET("getst", group);
  if (thread) prepare(thread, function, argument, stack, __weft_slave_end);
  return thread != 0;
}

unsigned __weft_add_thread(threadgroup_t group, thread_function_t function, void* argument,
                           void* stack) {
  const resource_t thread = group ? __WEFT_GET("getst", group) : 0;
  if (!thread) __weft_fail("no thread is free");
  prepare(thread, function, argument, stack, __weft_slave_end);
  return thread >> XS1_RES_ID_RESNUM_SHIFT;
}

void thread_group_add(threadgroup_t group, thread_function_t function, void* argument,
                      void* stack) {
  __weft_add_thread(group, function, argument, stack);
}

xthread_t xthread_alloc_and_start(thread_function_t function, void* argument, void* stack) {
  const threadgroup_t group = thread_group_alloc();
  if (!group) return 0;
  if (!thread_group_try_add(group, function, argument, stack)) {
    thread_group_free(group);
    return 0;
  }
  thread_group_start(group);
  return group;
}

int __weft_try_run_async(thread_function_t function, void* argument, void* stack) {
  const resource_t thread = __WEFT_ALLOCATE(XS1_RES_TYPE_THREAD);
  if (!thread) return 0;
  prepare(thread, function, argument, stack, __weft_thread_end);
  __WEFT_ASM("start t[%0]", "r"(thread));
  return 1;
}

void run_async(thread_function_t function, void* argument, void* stack) {
  if (!__weft_try_run_async(function, argument, stack)) __weft_fail("no thread is free");
}
