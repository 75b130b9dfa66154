#pragma once

#include <xcore/thread.h>

/* thread_group_add(), but it returns the thread's number. */
unsigned __weft_add_thread(threadgroup_t group, thread_function_t function, void* argument,
                           void* stack);
