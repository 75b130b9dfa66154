#include "host/console.h"
#include "host/host.h"

static host_stream_t output =
    CONSOLE_STREAM(__weft_host_put, NULL, _FDEV_SETUP_WRITE, STDOUT_FILENO);
static host_stream_t errors =
    CONSOLE_STREAM(__weft_host_put, NULL, _FDEV_SETUP_WRITE, STDERR_FILENO);
FILE* const stdout = &output.hooks.cfile.file;
FILE* const stderr = &errors.hooks.cfile.file;

_Static_assert(STDOUT_FILENO == WEFT_MESSAGE_STDOUT && STDERR_FILENO == WEFT_MESSAGE_STDERR,
               "the console's descriptors are the kinds of its messages");

void __weft_begin_output(FILE* stream) {
  if (!(stream->flags & HOST_STREAM)) return;
  const host_stream_t* const self = (host_stream_t*)stream;
  __weft_check_stack();
  if (self->ahead) stream->flush(stream); /* back to where the program has read to */
  const int descriptor = self->descriptor;
  __weft_host_begin_text(descriptor + (descriptor > STDERR_FILENO ? WEFT_MESSAGE_FILE_TEXT : 0));
}

void __weft_end_output(FILE* stream) {
  if (!(stream->flags & HOST_STREAM)) return;
  __weft_host_end_text();
  __weft_host_release();
}
