/* For -fstack-protector. The guard holds the bytes that end a string or a line. */
#include "host/host.h"

uintptr_t __stack_chk_guard = 0xff0a0000;

void __stack_chk_fail(void) { __weft_fail("a function has overwritten its own stack frame"); }
