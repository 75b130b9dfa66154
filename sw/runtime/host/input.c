#include <string.h>

#include "host/console.h"
#include "host/host.h"
#include "threads/mutex.h"

static mutex_t mutex;
static uint32_t buffer[64];
static unsigned next, filled; /* in bytes */

/* The host answers only when it has input, and the answer is read at once: no link waits. */
static unsigned fetch(void) {
  if (!STATE[WEFT_BLOCK_HOST_ANSWERS]) return 0;
  const chanend_t c = STATE[STATE_HOST_END];
  __weft_host_request(WEFT_MESSAGE_READ, (const uint32_t[]){c, sizeof buffer}, 2);

  uint32_t* word = buffer;
  unsigned end_position;
  while (!(end_position = chanend_test_control_token_next_word(c))) {
    *word++ = __builtin_bswap32(chanend_in_word(c));
  }
  char* byte = (char*)word;
  while (--end_position) *byte++ = chanend_in_byte(c);
  chanend_check_end_token(c);
  return byte - (char*)buffer;
}

size_t __weft_read_input(char* data, size_t size) {
  __weft_mutex_acquire(&mutex);
  if (next == filled) {
    next = 0;
    filled = fetch();
  }
  if (size > filled - next) size = filled - next;
  const char* const source = (char*)buffer + next;
  if (size == 1) {
    *data = *source;
  } else {
    memcpy(data, source, size);
  }
  next += size;
  __weft_mutex_release(&mutex);
  return size;
}

static int get(FILE* stream) {
  (void)stream;
  char c;
  return __weft_read_input(&c, 1) ? (unsigned char)c : _FDEV_EOF;
}

static host_stream_t input = CONSOLE_STREAM(NULL, get, _FDEV_SETUP_READ, STDIN_FILENO);
FILE* const stdin = &input.hooks.cfile.file;
