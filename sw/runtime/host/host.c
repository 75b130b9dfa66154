#include "host/host.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xcore/lock.h>

#include "threads/mutex.h"

static mutex_t stand_in_for_lock; /* on a core that is built without locks */
static bool interrupts_were_on;

void __weft_host_acquire(void) {
  const bool were_on = suspend_interrupts();
  const lock_t lock = STATE[STATE_HOST_LOCK];
  if (lock) {
    lock_acquire(lock);
  } else {
    __weft_mutex_acquire(&stand_in_for_lock);
  }
  STATE[STATE_HOST_OWNER] = get_logical_core_id() + 1;
  interrupts_were_on = were_on;
}

void __weft_host_release(void) {
  const bool were_on = interrupts_were_on;
  const lock_t lock = STATE[STATE_HOST_LOCK];
  STATE[STATE_HOST_OWNER] = 0;
  if (lock) {
    lock_release(lock);
  } else {
    __weft_mutex_release(&stand_in_for_lock);
  }
  resume_interrupts(were_on);
}

static chanend_t begin_message(unsigned kind) {
  const chanend_t c = STATE[STATE_HOST_END];
  const uint8_t sequence = STATE[STATE_TEXTS_SENT];
  chanend_out_word(c, kind << WEFT_MESSAGE_KIND_SHIFT | sequence << WEFT_MESSAGE_SEQUENCE_SHIFT |
                          STATE[WEFT_BLOCK_CORE_INDEX]);
  return c;
}

void __weft_host_send_text(unsigned kind, const char* text, size_t length) {
  const chanend_t c = begin_message(kind);
  for (size_t i = 0; i < length; i++) chanend_out_byte(c, text[i]);
  chanend_out_end_token(c);
  STATE[STATE_TEXTS_SENT]++;
}

static void send_words(unsigned kind, const uint32_t* words, size_t count) {
  const chanend_t c = begin_message(kind);
  for (size_t i = 0; i < count; i++) chanend_out_word(c, words[i]);
  chanend_out_end_token(c);
}

void __weft_host_request(unsigned kind, const uint32_t* words, size_t count) {
  __weft_host_acquire();
  send_words(kind, words, count);
  __weft_host_release();
}

void __weft_fail(const char* message) {
  __weft_host_acquire();
  __weft_host_send_text(WEFT_MESSAGE_STDERR + WEFT_MESSAGE_MORE, message, strlen(message));
  __weft_host_send_text(WEFT_MESSAGE_STDERR, "\n", 1);
  __builtin_trap();
}

void __weft_check_stack(void) {
  /* Read the top twice: another thread may be moving the guard. */
  const uint32_t top = STATE[STATE_HEAP_TOP];
  if (*(volatile uint32_t*)top != STACK_GUARD && STATE[STATE_HEAP_TOP] == top) {
    __weft_fail("stack overflow: main's stack ran into the heap or the data");
  }
}

/* Negative until this core exits. The simulator reads it if the message cannot get through. */
volatile int __weft_exit_status = -1;

/* Keeps the right to send, so that this core prints nothing more. */
void _exit(int status) {
  __weft_check_stack();
  __weft_exit_status = status & 0xFF;
  __weft_host_acquire();
  send_words(WEFT_MESSAGE_EXIT, &(uint32_t){status}, 1);
  __WEFT_ASM("clre; waiteu", );
  __builtin_unreachable();
}
