#include "host/console.h"
#include "host/host.h"

/* These belong to whoever has the right to send. Text is gathered first, so that the route to the
 * host is open only briefly, and never while the program's own code runs. */
static char text[WEFT_MAX_TEXT_BYTES];
static unsigned length, kind;

static int put(char c, FILE* stream) {
  (void)stream;
  if (length == sizeof text) {
    __weft_host_send_text(kind + WEFT_MESSAGE_MORE, text, length);
    length = 0;
  }
  text[length++] = c;
  return (unsigned char)c;
}

static FILE output = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
static FILE errors = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
FILE* const stdout = &output;
FILE* const stderr = &errors;

static bool is_console(const FILE* stream) { return stream == &output || stream == &errors; }

void __weft_begin_output(FILE* stream) {
  if (!is_console(stream)) return;
  __weft_check_stack();
  __weft_host_acquire();
  kind = stream == &output ? WEFT_MESSAGE_STDOUT : WEFT_MESSAGE_STDERR;
  length = 0;
}

void __weft_end_output(FILE* stream) {
  if (!is_console(stream)) return;
  if (length) __weft_host_send_text(kind, text, length);
  __weft_host_release();
}
