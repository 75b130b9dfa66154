/* The functions that `exit` calls. picolibc has room for 32, and C++ code does not look whether it
 * was refused, so further static objects would never be destroyed. */
#include <stdbool.h>
#include <stdlib.h>
#include <sys/lock.h>
#include <unistd.h>

typedef struct {
  void (*function)();
  void* argument;
  bool takes_status;
} handler_t;

enum { BLOCK_HANDLERS = 32 };

/* The first block is static, so that a full heap cannot take what C promises. */
typedef struct block {
  struct block* earlier;
  unsigned count;
  handler_t handlers[BLOCK_HANDLERS];
} block_t;

static block_t first, *latest = &first;

static int add(void (*function)(), void* argument, bool takes_status) {
  __LIBC_LOCK();
  block_t* const block = latest->count < BLOCK_HANDLERS ? latest : sbrk(sizeof(block_t));
  const bool has_room = block != (void*)-1;
  if (has_room) {
    if (block != latest) {
      block->earlier = latest;
      block->count = 0;
      latest = block;
    }
    block->handlers[block->count++] = (handler_t){function, argument, takes_status};
  }
  __LIBC_UNLOCK();
  return has_room ? 0 : -1;
}

int atexit(void (*function)(void)) { return add(function, NULL, false); }
int on_exit(void (*function)(int, void*), void* argument) { return add(function, argument, true); }

int __cxa_atexit(void (*function)(void*), void* argument, void* library) {
  (void)library;
  return add(function, argument, false);
}

static handler_t take_latest(void) {
  __LIBC_LOCK();
  if (!latest->count && latest->earlier) latest = latest->earlier;
  const handler_t handler = latest->count ? latest->handlers[--latest->count] : (handler_t){0};
  __LIBC_UNLOCK();
  return handler;
}

void __call_exitprocs(int status, void* library) {
  (void)library;
  for (handler_t handler; (handler = take_latest()).function;) {
    if (handler.takes_status) {
      ((void (*)(int, void*))handler.function)(status, handler.argument);
    } else {
      ((void (*)(void*))handler.function)(handler.argument);
    }
  }
}
