#include "host/host.h"

#include <stdlib.h>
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

void __weft_host_request(unsigned kind, const uint32_t* words, size_t count) {
  __weft_host_acquire();
  __weft_host_send(kind, words, count * sizeof *words);
  __weft_host_release();
}

/* Text is gathered first, so that the route to the host is open only briefly, and never while the
 * program's own code runs. The simulator quotes this text if it cannot get through. */
uint32_t __weft_text[WEFT_MAX_TEXT_BYTES / sizeof(uint32_t)];
unsigned __weft_text_bytes;
unsigned __weft_text_kind; /* 0 once the call's text has been sent */

void __weft_host_begin_text(unsigned kind) {
  __weft_host_acquire();
  __weft_text_kind = kind;
  __weft_text_bytes = 0;
}

static void send_text(unsigned kind) {
  __weft_host_send(kind, __weft_text, __weft_text_bytes);
  STATE[STATE_TEXTS_SENT]++;
}

int __weft_host_put(char c, FILE* stream) {
  (void)stream;
  if (__weft_text_bytes == sizeof __weft_text) {
    send_text(__weft_text_kind + WEFT_MESSAGE_MORE);
    __weft_text_bytes = 0;
  }
  ((char*)__weft_text)[__weft_text_bytes++ ^ 3] = c; /* a word's highest byte is sent first */
  return (unsigned char)c;
}

void __weft_host_end_text(void) {
  if (__weft_text_bytes) send_text(__weft_text_kind);
  __weft_text_kind = 0;
}

void __weft_fail(const char* message) {
  __weft_host_begin_text(WEFT_MESSAGE_STDERR);
  while (*message) __weft_host_put(*message++, NULL);
  __weft_host_put('\n', NULL);
  __weft_host_end_text();
  __builtin_trap();
}

void __weft_check_stack(void) {
  /* Read the top twice: another thread may be moving the guard. */
  const uint32_t top = STATE[STATE_HEAP_TOP];
  if (*(volatile uint32_t*)top != STACK_GUARD && STATE[STATE_HEAP_TOP] == top) {
    __weft_fail("stack overflow: main's stack ran into the heap or the data");
  }
}

volatile int __weft_exit_status = -1;
bool __weft_main_has_returned;

void __weft_leave_main(int status) {
  __weft_check_stack();
  const uint32_t word = status & 0xFF;
  __weft_exit_status = word ? word : WEFT_RETURNED_QUIETLY;
  /* A simulator sees the status in RAM. A board's host has to be told that it need not wait. */
  if (word || STATE[WEFT_BLOCK_HOST_ANSWERS] == WEFT_HOST_ON_A_LINE) {
    __weft_host_request(WEFT_MESSAGE_RETURN, &word, 1);
  }
  __WEFT_ASM("freet", );
  __builtin_unreachable();
}

/* Keeps the right to send, so that this core prints nothing more. */
void _exit(int status) {
  __weft_check_stack();
  const uint32_t word = status & 0xFF;
  __weft_exit_status = word;
  __weft_host_acquire();
  __weft_host_send(__weft_main_has_returned ? WEFT_MESSAGE_RETURN : WEFT_MESSAGE_EXIT, &word,
                   sizeof word);
  __WEFT_ASM("clre; waiteu", );
  __builtin_unreachable();
}
