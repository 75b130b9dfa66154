#include "worker.h"

#include <sys/lock.h>
#include <unistd.h>

#include "threads/thread.h"

typedef struct {
  thread_function_t function;
  void* stack;
  unsigned speed;
  volatile enum { STARTING, RUNNING, TOO_SLOW } state;
  uint32_t data[]; /* and after that the stack */
} worker_t;

/* For begin(), and what it calls to take a pace. */
enum { OWN_STACK_WORDS = 40 };

/* malloc would clear the memory, which takes a timed thread too long. */
void* __weft_new_worker(thread_function_t function, unsigned stack_words, size_t data_bytes) {
  const size_t data_words = (data_bytes + 3) / 4, words = stack_words + OWN_STACK_WORDS;
  __LIBC_LOCK();
  const intptr_t memory = (intptr_t)sbrk(sizeof(worker_t) + 4 * (data_words + words + 1));
  __LIBC_UNLOCK();
  /* The Wishbone window, whose addresses seem negative too, is too slow for a worker. */
  REQUIRE(memory > 0, "the heap in RAM has no room for this driver's buffers");
  worker_t* const worker = (worker_t*)((memory + 3) & ~3);
  worker->function = function;
  worker->stack = stack_base(worker->data + data_words, words);
  return worker->data;
}

static void begin(void* argument) {
  worker_t* const worker = argument;
  thread_class_t unused;
  if (__weft_speed_up(worker->speed, &unused)) {
    worker->state = RUNNING;
    worker->function(worker->data);
    return;
  }
  /* A return would read the stack, which another try may be using. */
  worker->state = TOO_SLOW;
  __WEFT_ASM("freet", );
}

bool __weft_start_worker(void* data, unsigned speed) {
  worker_t* const worker = (worker_t*)((char*)data - offsetof(worker_t, data));
  worker->speed = speed;
  worker->state = STARTING;
  if (!__weft_try_run_async(THREAD_ENTRY(begin), worker, worker->stack)) return false;
  while (worker->state == STARTING) continue;
  return worker->state == RUNNING;
}
