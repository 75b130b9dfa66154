/* What C++ without exceptions or RTTI needs, under the names that it has in object files. */
#include <stdlib.h>
#include <sys/lock.h>

#include "host/host.h"

#define SAME_AS(name) __attribute__((alias(#name)))

static void* allocate(size_t size) {
  void* const memory = malloc(size ? size : 1);
  if (!memory) __weft_fail("operator new: out of memory");
  return memory;
}

static void* try_allocate(size_t size) { return malloc(size ? size : 1); }
static void release(void* memory) { free(memory); }

/* new and new[]; the same with std::nothrow; delete and delete[]; the same with a size. */
void* _Znwj(size_t) SAME_AS(allocate);
void* _Znaj(size_t) SAME_AS(allocate);
void* _ZnwjRKSt9nothrow_t(size_t) SAME_AS(try_allocate);
void* _ZnajRKSt9nothrow_t(size_t) SAME_AS(try_allocate);
void _ZdlPv(void*) SAME_AS(release);
void _ZdaPv(void*) SAME_AS(release);
void _ZdlPvj(void*) SAME_AS(release);
void _ZdaPvj(void*) SAME_AS(release);

void __cxa_pure_virtual(void) { __weft_fail("a pure virtual function was called"); }

/* A static local is initialised by the first thread to reach it, while the others wait. */
enum { DONE, CLAIMED };

int __cxa_guard_acquire(volatile char* guard) {
  __LIBC_LOCK();
  const bool first = !guard[CLAIMED];
  guard[CLAIMED] = true;
  __LIBC_UNLOCK();
  while (!first && !guard[DONE]) continue;
  return first;
}

void __cxa_guard_release(volatile char* guard) { guard[DONE] = true; }
