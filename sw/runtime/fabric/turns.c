#include "fabric/turns.h"

#include "fabric/pause.h"
#include "host/host.h"
#include "threads/mutex.h"

/* The ends of the threads that want a turn; the first has it. The others sleep on their ends. */
typedef struct {
  uint8_t first, after_last;
  chanend_t ends[WEFT_MAX_THREADS];
} queue_t;

static mutex_t mutex;

static queue_t* queue_of(const turn_t* turn) {
  static queue_t own, far;
  return turn->kind == OWN_SWITCH ? &own : &far;
}

static bool needs_permit(const turn_t* turn) {
  return turn->kind == FAR_SERVER && !STATE[WEFT_BLOCK_REQUEST_BYTES] &&
         STATE[WEFT_BLOCK_HOST_ANSWERS];
}

bool __weft_begin_turn(turn_t* turn, resource_t server, request_kind_t kind) {
  const chanend_t c = chanend_alloc();
  if (!c) return false;
  *turn = (turn_t){c, kind, suspend_interrupts()};

  queue_t* const queue = queue_of(turn);
  __weft_mutex_acquire(&mutex);
  const bool must_wait = queue->first != queue->after_last;
  queue->ends[queue->after_last++ % WEFT_MAX_THREADS] = c;
  __weft_mutex_release(&mutex);
  if (must_wait) chanend_check_end_token(c);

  if (kind == FAR_SERVER) __weft_pause_streams();
  if (needs_permit(turn)) {
    __weft_host_request(WEFT_MESSAGE_TAKE_PERMIT, &turn->end, 1);
    chanend_check_end_token(c);
  }
  chanend_set_dest(c, server);
  return true;
}

bool __weft_end_turn(const turn_t* turn, bool result) {
  if (needs_permit(turn)) __weft_host_request(WEFT_MESSAGE_GIVE_PERMIT, &turn->end, 0);

  queue_t* const queue = queue_of(turn);
  __weft_mutex_acquire(&mutex);
  const bool is_awaited = ++queue->first != queue->after_last;
  const chanend_t next = queue->ends[queue->first % WEFT_MAX_THREADS];
  __weft_mutex_release(&mutex);
  if (is_awaited) {
    chanend_set_dest(turn->end, next);
    chanend_out_end_token(turn->end);
  }
  chanend_free(turn->end);
  resume_interrupts(turn->interrupts_were_on);
  return result;
}
