// Without the model, the report still names the thread, its function and the resource.
// engines: rtl
// status: 122
// stderr: core 0 thread 0 waits in `in r
// stderr: for resource 0x00000002
// stderr: at listen
// stderr: from main+
#include <xcore/chanend.h>

__attribute__((noinline)) unsigned listen(void) { return chanend_in_word(chanend_alloc()) + 1; }

int main(void) { return listen() * 3; }
