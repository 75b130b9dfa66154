#pragma once

#include <xcore/thread.h>

/* thread_group_add(), but it returns the thread's number. */
unsigned __weft_add_thread(threadgroup_t group, thread_function_t function, void* argument,
                           void* stack);

/* As run_async(), but it returns 0 if no thread is free. */
int __weft_try_run_async(thread_function_t function, void* argument, void* stack);
